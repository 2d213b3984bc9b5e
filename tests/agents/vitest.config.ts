import { defineConfig } from "vitest/config";
import { skippedTests } from "../suites/reporter.js";

export default defineConfig({
  test: {
    include: ["tests/agents/*.test.ts"],
    reporters: ["default", skippedTests()],
    fileParallelism: false,
    testTimeout: 240_000,
  },
});
