import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/agents/*.test.ts"], fileParallelism: false, testTimeout: 240_000 },
});
