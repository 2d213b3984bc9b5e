// What a user's bundler makes of the built package.
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Rolldown } from "tsdown";

const root = fileURLToPath(new URL("..", import.meta.url));
const ENTRY = `${root}app.js`;

export const APPS = {
  renderView: 'export { renderView } from "holdpoint/renderers";',
  render: 'export { render } from "holdpoint";',
  "run and DOM host": 'export { createHoldpoint, run } from "holdpoint"; export { domHost } from "holdpoint/dom";',
  core: 'export * from "holdpoint";',
  "core and DOM host": 'export * from "holdpoint"; export { domHost } from "holdpoint/dom";',
};

/** Each gives the minified code, and the files that it holds code from. */
export const BUNDLERS = {
  async rolldown(app) {
    const entry = {
      name: "app",
      resolveId: (id) => (id === ENTRY ? id : null),
      load: (id) => (id === ENTRY ? app : null),
    };
    const options = { input: ENTRY, platform: "browser", plugins: [entry], checks: { pluginTimings: false } };
    const [{ code, modules }] = (await Rolldown.build({ ...options, output: { minify: true }, write: false })).output;
    return { code, files: Object.keys(modules).filter((file) => modules[file].renderedLength > 0) };
  },
  async esbuild(app) {
    const stdin = { contents: app, resolveDir: root };
    const built = await build({ stdin, bundle: true, minify: true, format: "esm", metafile: true, write: false });
    const [{ inputs }] = Object.values(built.metafile.outputs);
    const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
    return { code: built.outputFiles[0].text, files };
  },
};

/** The size as it is served, in kB, and the dependencies that are in it. */
export async function measure(app, bundler) {
  const { code, files } = await BUNDLERS[bundler](APPS[app]);
  const packages = files.flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
  return { kB: gzipSync(code, { level: 9 }).length / 1000, packages: [...new Set(packages)].sort() };
}
