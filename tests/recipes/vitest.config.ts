import { defineConfig } from "vitest/config";
import { skippedTests } from "../suites/reporter.js";

export default defineConfig({
  test: {
    include: ["tests/recipes/*.test.ts"],
    // These are run apart, with claude-code.config.ts.
    exclude: ["tests/recipes/claude-code-*.test.ts"],
    reporters: ["default", skippedTests()],
    globalSetup: ["tests/recipes/install.ts"],
    maxWorkers: "100%",
    testTimeout: 300_000,
    // Removing a reader's node_modules is slow on a loaded machine.
    hookTimeout: 120_000,
  },
});
