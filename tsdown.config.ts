import { defineConfig } from "tsdown";
import { lazyStringWidth } from "./scripts/lazy-string-width.ts";
import { licenses } from "./scripts/licenses.ts";

const library = defineConfig({
  entry: {
    index: "src/index.ts",
    machines: "machines/index.ts",
    renderers: "renderers/index.ts",
    testing: "src/testing/index.ts",
    node: "src/node/index.ts",
    postgres: "src/journal/postgres.ts",
  },
  platform: "neutral",
  target: "es2022",
  plugins: [lazyStringWidth(), licenses()],
  dts: true,
  deps: { neverBundle: [/^node:/] },
});

// Built apart, so that `holdpoint render` starts from a few small files and resolves no package.
const command = defineConfig({
  entry: { cli: "src/cli/bin.ts" },
  platform: "node",
  target: "es2022",
  plugins: [lazyStringWidth(), licenses()],
  dts: false,
  fixedExtension: false,
  deps: { alwaysBundle: ["js-yaml", "valibot"] },
  outputOptions: { chunkFileNames: "cli/[name]-[hash].js" },
});

export default [library, command];
