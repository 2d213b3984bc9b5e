import { defineConfig } from "tsdown";

export default defineConfig({
  entry: {
    index: "src/index.ts",

    renderers: "renderers/index.ts",
    testing: "src/testing/index.ts",
    node: "src/node/index.ts",
  },
  platform: "neutral",
  target: "es2022",
  dts: true,
  deps: { neverBundle: [/^node:/] },
});
