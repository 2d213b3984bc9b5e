// Most of a short command's time would go into compiling its own code, again on every run. So V8's compiled code is
// kept, as `module.enableCompileCache` does from Node 22.8.
import type { Script } from "node:vm";
import { readKept, tryToKeep } from "./kept-files.ts";

const { accessSync, constants, mkdirSync, readdirSync, readFileSync, rmSync, statSync } =
  process.getBuiltinModule("node:fs");
const { basename, dirname, join } = process.getBuiltinModule("node:path");

/** A command that is still there by then is waiting for a person, and has time to spare. */
const IDLE_MS = 1000;
/** Looking for newly compiled code costs about what it saves, so only this share of quick runs do. */
const SHARE_THAT_LOOK = 1 / 32;

interface Chunk {
  readonly exports: object;
  readonly script: Script;
  readonly path: string;
  /** The size of the compiled code that it started from, or 0. */
  readonly kept: number;
}

/**
 * Runs a CommonJS bundle, and the chunks that it requires by a relative path, with their compiled code kept in `folder`.
 * `outside` requires all else.
 */
export function runCompiled(entry: string, folder: string, outside: (id: string) => unknown): void {
  const build = `${process.version}-${process.arch}-${statSync(entry).ctimeMs}-`;
  const chunks = new Map<string, Chunk>();

  function load(file: string): object {
    const loaded = chunks.get(file);
    if (loaded) return loaded.exports;
    // V8 checks only the length of the source, so the name says which file the code was compiled from.
    const path = `${folder}/${build}${statSync(file).ctimeMs}-${basename(file)}.v8`;
    const cachedData = readKept(path);
    const source = `(function(exports,require){${readFileSync(file, "utf8")}\n})`;
    const script = new (process.getBuiltinModule("node:vm").Script)(source, { filename: file, cachedData });
    const exports = {};
    chunks.set(file, { exports, script, path, kept: cachedData && !script.cachedDataRejected ? cachedData.length : 0 });
    script.runInThisContext()(exports, (id: string) => (id[0] === "." ? load(join(dirname(file), id)) : outside(id)));
    return exports;
  }

  /** V8 compiles a function when it is first called, so a run that goes further has more to keep. */
  function keep(): void {
    try {
      // In a read-only place, give up before the work.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      accessSync(folder, constants.W_OK);
      for (const { script, path, kept } of chunks.values()) {
        const code = script.createCachedData();
        if (code.length > kept * 1.02) tryToKeep(path, code);
      }
      for (const name of readdirSync(folder)) if (!name.startsWith(build)) rmSync(join(folder, name));
    } catch {
      // The next run compiles afresh.
    }
  }

  setTimeout(keep, IDLE_MS).unref();
  process.on("exit", () => {
    if (Math.random() < SHARE_THAT_LOOK || [...chunks.values()].some(({ kept }) => kept === 0)) keep();
  });
  load(entry);
}
