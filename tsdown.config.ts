import { resolve } from "node:path";
import { defineConfig } from "tsdown";
import { asciiOnly } from "./scripts/ascii-only.ts";
import { inboxPage } from "./scripts/inbox-page.ts";
import { lazyStringWidth } from "./scripts/lazy-string-width.ts";
import { licenses } from "./scripts/licenses.ts";
import { policySchemaFile } from "./scripts/policy-schema.ts";

// jsonc-parser's `main` is a UMD file whose `require` calls bundlers cannot follow. We bundle its ES module build, so
// that it cannot break a user's bundle either.
const jsoncParser = { "jsonc-parser": resolve("node_modules/jsonc-parser/lib/esm/main.js") };

// Under Node, `yaml` is CommonJS, which cannot be trimmed to what we use. Its other build is the same code as ES modules.
const yaml = { yaml: resolve("node_modules/yaml/browser/index.js") };

const library = defineConfig({
  entry: {
    index: "src/index.ts",
    render: "src/render.ts",
    machines: "machines/index.ts",
    renderers: "renderers/index.ts",
    testing: "src/testing/index.ts",
    node: "src/node/index.ts",
    flows: "src/flows/index.ts",
    dom: "src/dom.ts",
    browser: "src/browser.ts", // for the types of the single file below
    postgres: "src/postgres.ts",
    server: "src/server.ts",
    "ai-sdk": "src/adapters/ai-sdk/index.ts",
    "openai-agents": "src/adapters/openai-agents/index.ts",
    langgraph: "src/adapters/langgraph/index.ts",
    mcp: "src/adapters/mcp/index.ts",
    claude: "src/adapters/claude/index.ts",
  },
  platform: "neutral",
  target: "es2022",
  plugins: [lazyStringWidth(), licenses(), policySchemaFile(), inboxPage()],
  dts: true,
  alias: jsoncParser,
  // Inlining a constant leaves an import of its chunk that takes nothing, and a user's esbuild warns about that.
  inputOptions: { optimization: { inlineConst: false } },
  deps: { neverBundle: [/^node:/] },
});

// Built apart, so that `holdpoint render` starts from one file and resolves no package.
const command = defineConfig({
  entry: { "cli/start": "src/cli/start.ts" },
  platform: "node",
  target: "es2022",
  plugins: [lazyStringWidth(), licenses(), inboxPage(), asciiOnly()],
  dts: false,
  minify: true,
  // Node starts sooner without its ES module loader.
  format: "cjs",
  // That includes the MCP server, which is only an optional peer of the library.
  // `pg` is left out: it is the user's to install, and is loaded only for a postgres:// URL.
  deps: { alwaysBundle: [/^(?!pg$)/], neverBundle: ["pg"], onlyBundle: false },
  alias: { ...jsoncParser, ...yaml, "@modelcontextprotocol/server/_shims": resolve("src/cli/mcp/shims.ts") },
  // jsonc-parser's formatter, which we never call, would fill its tables as it loads.
  treeshake: { moduleSideEffects: [{ test: /jsonc-parser/, sideEffects: false }] },
  outputOptions: {
    // The command's loader gives a chunk `require`, and no `import()`.
    dynamicImportInCjs: false,
    chunkFileNames: "cli/[name]-[hash].cjs",
    codeSplitting: {
      // Each file costs time to load, so what is nearly always needed together is kept together, with all that it imports.
      groups: [
        { name: "cli", tags: ["$initial"] },
        { name: "engine", test: /src[\\/](?:engine[\\/]holdpoint|inbox[\\/]withdraw)\.ts$/ },
        { name: "yaml", test: /src[\\/]documents[\\/]parse\.ts$/ },
      ],
    },
  },
});

const executable = defineConfig({
  entry: { cli: "src/cli/bin.ts" },
  platform: "node",
  target: "es2022",
  dts: false,
  minify: true,
  format: "cjs",
});

// For a plain <script type="module">, which cannot resolve a package's name.
const browser = defineConfig({
  entry: { "holdpoint.browser": "src/browser.ts" },
  platform: "browser",
  target: "es2022",
  plugins: [lazyStringWidth(), licenses()],
  dts: false,
  minify: true,
  deps: { alwaysBundle: [/./], onlyBundle: false },
  outputOptions: { codeSplitting: false },
});

export default [library, command, executable, browser];
