import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    typecheck: { enabled: true, tsconfig: "test-support/tsconfig.json" },
    setupFiles: ["test-support/setup.ts"],
    // Many tests start real processes, which a small CI machine runs slowly.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
