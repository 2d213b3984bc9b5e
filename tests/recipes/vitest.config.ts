import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/recipes/*.test.ts"],
    globalSetup: ["tests/recipes/install.ts"],
    maxWorkers: "100%",
    testTimeout: 300_000,
  },
});
