import { defineConfig } from "vitest/config";

// What Stryker runs against each mutant: only the tests of the two folders, with few cases to a property.
export default defineConfig({
  test: {
    include: ["machines/**/*.test.ts", "renderers/**/*.test.ts", "property-tests/view*.test.ts"],
    setupFiles: ["tests/support/setup.ts"],
    env: { FUZZ_RUNS: "5" },
    isolate: false,
    testTimeout: 60_000,
  },
});
