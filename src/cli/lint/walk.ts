import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "../../documents/source.ts";
import { unreadable } from "../../node/document/source.ts";
import { enter, type Ignored, ignoredIn, isIgnored } from "./ignored.ts";

/** Like git, treat a file as binary if it has a zero byte within this many bytes of its start. */
const SNIFFED_BYTES = 8000;

/** Each text file under the paths, once. A path that is named is always read; a link inside a folder never is, as in git. */
export function* textFiles(paths: readonly string[]): Generator<Source> {
  const seen = new Set<string>();
  for (const path of paths) {
    const real = attempt(path, () => realpathSync(path));
    const isFolder = attempt(path, () => statSync(real).isDirectory());
    for (const file of isFolder
      ? filesIn(
          path,
          real,
          attempt(path, () => ignoredIn(real)),
        )
      : [{ name: path, real }]) {
      if (seen.has(file.real)) continue;
      seen.add(file.real);
      const text = attempt(file.name, () => textOf(file.real));
      if (text !== undefined) yield { name: file.name, text };
    }
  }
}

function* filesIn(folder: string, realFolder: string, ignored: Ignored): Generator<{ name: string; real: string }> {
  const entries = attempt(folder, () => readdirSync(realFolder, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name === ".git" || isIgnored(ignored, entry.isDirectory() ? `${entry.name}/` : entry.name)) continue;
    const [name, real] = [join(folder, entry.name), join(realFolder, entry.name)];
    if (entry.isDirectory())
      yield* filesIn(
        name,
        real,
        attempt(name, () => enter(ignored, real)),
      );
    else if (entry.isFile()) yield { name, real };
  }
}

function textOf(path: string): string | undefined {
  const file = openSync(path, "r");
  try {
    const start = Buffer.allocUnsafe(SNIFFED_BYTES);
    const size = readSync(file, start, 0, SNIFFED_BYTES, 0);
    return start.subarray(0, size).includes(0) ? undefined : readFileSync(file, "utf8");
  } finally {
    closeSync(file);
  }
}

/** Turns a failed read into our error. Skipping the file could hide annotations and give a falsely clean result. */
function attempt<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw unreadable(name, error);
  }
}
