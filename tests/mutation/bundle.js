// Joins test files and our source into one function, so that a fresh copy of every module takes milliseconds.
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { build } from "esbuild";

const refuse = () => {
  throw new Error("A mutation test may not start a process. Leave its file out in tests/mutation/parts.js.");
};

/** A mutant of the guard may let any shell line through, so nothing in the bundle gets the means to run one. */
const NO_PROCESSES = { exec: refuse, execFile: refuse, execFileSync: refuse, spawn: refuse, spawnSync: refuse };

/** Gives a function that makes a fresh copy: for each test file, a function that loads it. Packages are shared. */
export async function bundle(files) {
  const loaders = files.map((file) => `${JSON.stringify(file)}: () => import(${JSON.stringify(`./${file}`)})`);
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export default { ${loaders} };`, resolveDir: process.cwd() },
    bundle: true,
    packages: "external",
    platform: "node",
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": JSON.stringify(pathToFileURL("bundle.js").href) },
    tsconfigRaw: {},
    metafile: true,
    write: false,
  });

  const packages = new Map();
  for (const { path } of Object.values(metafile.outputs)[0].imports) {
    packages.set(path, path.endsWith("child_process") ? NO_PROCESSES : await import(path));
  }
  // Packages come as ES modules already, so esbuild's conversion would only slow each call and hide default exports.
  const code = outputFiles[0].text.replace(/__toESM\((require\("[^"]+"\))(, 1)?\)/g, "$1");
  const compile = (text) => compileFunction(`"use strict";${text}`, ["module", "require", "$mutant"]);
  const [counting, quick] = [code, withoutBookkeeping(code)].map(compile);
  return ({ coverage = false, mutant = -1 }) => {
    const module = {};
    (coverage ? counting : quick)(module, (name) => packages.get(name), Number(mutant));
    return module.exports.default;
  };
}

/**
 * At each expression, Stryker's code makes one call to count it as reached, and one for each of its mutants to ask if
 * that is the active one. The count is needed only once, and comparing two numbers saves nearly all the other calls.
 */
function withoutBookkeeping(code) {
  return code
    .replace(/\bstryCov_\w+\("[^)]*\)/g, "0")
    .replace(/\bstryMutAct_\w+\("(\d+)"\)/g, "($mutant === $1 && $&)");
}
