import { defaultExclude, defineConfig } from "vitest/config";
import { inboxPage } from "./scripts/inbox-page.ts";

export default defineConfig({
  plugins: [inboxPage()],
  test: {
    // These install from the registry, so they have commands of their own: test:packaging, test:agents and test:recipes.
    exclude: [...defaultExclude, "tests/packaging/**", "tests/agents/**", "tests/recipes/**"],
    globalSetup: ["tests/support/link-runtimes.ts"],
    typecheck: { enabled: true, tsconfig: "tests/support/tsconfig.json" },
    setupFiles: ["tests/support/setup.ts"],
    // The default leaves a core free, which on two cores is one test file at a time.
    maxWorkers: "100%",
    // Many tests start real processes, which a small CI machine runs slowly.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
