// Builds dist/ from tsdown.config.ts. It calls tsdown's API, as tsdown's command prints a notice on Node 20.
//   --no-dts     leaves out the type declarations, which take most of the time
//   --if-stale   does nothing if dist/ is newer than everything that it is built from
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { globSync } from "tinyglobby";

const SOURCES = ["{src,machines,renderers,scripts}/**", "package*.json", "tsconfig.json", "tsdown.config.ts"];
/** One file from each of the builds in tsdown.config.ts. */
const BUILT = ["dist/index.js", "dist/cli/start.cjs", "dist/cli.cjs", "dist/holdpoint.browser.js"];

const flag = { type: "boolean" };
const { values } = parseArgs({ options: { "no-dts": flag, "if-stale": flag } });
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function isStale() {
  const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const wanted = values["no-dts"] ? BUILT : [...BUILT, "dist/index.d.ts"];
  const builtAt = Math.min(...wanted.map(changedAt));
  // Folders count too, since removing or renaming a file changes only its folder.
  return globSync(SOURCES, { onlyFiles: false }).some((path) => changedAt(path) >= builtAt);
}

if (!values["if-stale"] || isStale()) {
  const { build } = await import("tsdown");
  await build({ logLevel: "error", ...(values["no-dts"] && { dts: false }) });
}
