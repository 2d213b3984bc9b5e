// What a user's bundler makes of the built package.
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Rolldown } from "tsdown";

const root = fileURLToPath(new URL("..", import.meta.url));
const ENTRY = `${root}app.js`;

const DOM_HOST = 'export { domHost } from "holdpoint/dom";';
const CORE_PACKAGES = ["@noble/hashes", "diff", "valibot"];

/** What each program imports, the dependencies that it may hold, and a budget in kB that guards against growth. */
export const APPS = {
  renderView: { source: 'export { renderView } from "holdpoint/renderers";', packages: [], budget: 12 },
  "render, no calls": { source: 'export { render } from "holdpoint/render";', packages: ["valibot"], budget: 37 },
  render: { source: 'export { render } from "holdpoint";', packages: ["diff", "valibot"], budget: 42 },
  "run and card": {
    source: `export { createHoldpoint, run } from "holdpoint"; ${DOM_HOST}`,
    packages: CORE_PACKAGES,
    budget: 88,
  },
  "core and card": { source: `export * from "holdpoint"; ${DOM_HOST}`, packages: CORE_PACKAGES, budget: 97 },
};

/** Each gives the minified code, the files that it holds code from, and any warnings. */
export const BUNDLERS = {
  async rolldown(app) {
    const entry = {
      name: "app",
      resolveId: (id) => (id === ENTRY ? id : null),
      load: (id) => (id === ENTRY ? app : null),
    };
    const warnings = [];
    const onLog = (_level, { message }) => warnings.push(message);
    const options = { input: ENTRY, platform: "browser", plugins: [entry], checks: { pluginTimings: false }, onLog };
    const [{ code, modules }] = (await Rolldown.build({ ...options, output: { minify: true }, write: false })).output;
    return { code, files: Object.keys(modules).filter((file) => modules[file].renderedLength > 0), warnings };
  },
  async esbuild(app) {
    const stdin = { contents: app, resolveDir: root };
    const built = await build({ stdin, bundle: true, minify: true, format: "esm", metafile: true, write: false });
    const [{ inputs }] = Object.values(built.metafile.outputs);
    const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
    return { code: built.outputFiles[0].text, files, warnings: built.warnings.map(({ text }) => text) };
  },
};

/** The size as it is served, in kB, and the dependencies that are in it. */
export async function measure(app, bundler) {
  const { code, files, warnings } = await BUNDLERS[bundler](APPS[app].source);
  const packages = files.flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
  return { kB: gzipSync(code, { level: 9 }).length / 1000, packages: [...new Set(packages)].sort(), warnings };
}
