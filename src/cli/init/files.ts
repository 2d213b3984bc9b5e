import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { HoldpointError, messageOf } from "../../common/error.ts";
import type { Source } from "../../documents/source.ts";
import { realPathOf } from "../../journal/stores/file/disk.ts";
import { readSource } from "../../node/document/source.ts";

/** A file that is not there reads as empty. */
export async function readIfThere(name: string): Promise<Source> {
  return existsSync(name) ? readSource(name) : { name, text: "" };
}

/** Replaces a file in one step, since an agent may be reading it. It keeps its mode, and a link to it stays a link. */
export function save(name: string, text: string): void {
  try {
    const path = realPathOf(resolve(name));
    const draft = `${path}.${process.pid}.draft`;
    mkdirSync(dirname(path), { recursive: true });
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    writeFileSync(draft, text, { mode });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } catch (cause) {
    throw new HoldpointError("storage", `${name} cannot be written (${messageOf(cause)}).`, { cause });
  }
}

/** Saves an agent's settings, or removes the file, and then its folder, if nothing is left in them. */
export function saveOrRemove(name: string, text: string): void {
  if (text.trim() !== "{}" || lstatSync(name).isSymbolicLink()) {
    save(name, text);
    return;
  }
  rmSync(name);
  const folder = dirname(name);
  if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}
