import { defineConfig } from "vitest/config";
import { skippedTests } from "../suites/reporter.js";

export default defineConfig({
  // An install from git fetches every development dependency before it builds.
  test: {
    include: ["tests/packaging/*.test.ts"],
    reporters: ["default", skippedTests()],
    fileParallelism: false,
    hookTimeout: 1_200_000,
    testTimeout: 300_000,
  },
});
