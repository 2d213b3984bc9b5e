// For `npx vitest run PATH`, which runs quick and slow tests alike. tests/suites has what each npm command adds to it.
import { defineConfig } from "vitest/config";
import { inboxPage } from "./scripts/inbox-page.ts";
import { skippedTests } from "./tests/suites/reporter.js";
import { canRun, NOT_HERE, SLOW } from "./tests/suites/suites.js";

export default defineConfig({
  plugins: [inboxPage()],
  test: {
    exclude: NOT_HERE,
    tags: Object.keys(SLOW).map((name) => (canRun(name) ? { name } : { name, skip: true })),
    reporters: ["default", skippedTests()],
    typecheck: { enabled: true, tsconfig: "tests/support/tsconfig.json" },
    setupFiles: ["tests/support/setup.ts"],
    // The default leaves a core free, which on two cores is one test file at a time.
    maxWorkers: "100%",
    // Many tests start real processes, which a small CI machine runs slowly.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
