import { constants } from "node:fs";
import { access, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";
import { HoldpointError, messageOf } from "../common/error.ts";
import { MAX_BYTES } from "../common/limits.ts";
import { fileError, tooLarge } from "../documents/source.ts";
import type { FlowFile, Output } from "../flows/file.ts";
import { syncFolder } from "../journal/stores/file/disk.ts";
import { errno } from "../journal/stores/file/errno.ts";
import { unreadable } from "./document/source.ts";

/** The largest workflow output that is read. It is kept small because all of it is drawn and written to the journal. */
const MAX_OUTPUT_BYTES = 256 * 1024;

/** A file for the flows. Outputs are read only inside `root`, which is the file's own folder unless given. */
export function flowFile(
  path: string,
  { root = dirname(path) }: { readonly root?: string | undefined } = {},
): FlowFile {
  const [name, absolute, folder] = [normalize(path), resolve(path), resolve(root)];
  return {
    name,
    read: () => read(name, absolute),
    write: (text) =>
      replace(absolute, text).catch((cause) => {
        const why = errno(cause) ?? messageOf(cause);
        const message = `${name}: cannot be written (${why}). Check the disk, and the permissions of the file and its folder.`;
        throw new HoldpointError("storage", message, { cause });
      }),
    readOutput: (output) => readInside(folder, output),
  };
}

async function read(name: string, path: string): Promise<string> {
  const refuse = (error: unknown): never => {
    throw unreadable(name, error);
  };
  const stats = await stat(path).catch(refuse);
  if (!stats.isFile())
    throw fileError(name, undefined, "is not a regular file. Name one, since a flow may write to it.");
  if (stats.size > MAX_BYTES) throw tooLarge(name);
  const bytes = await readFile(path).catch(refuse);
  try {
    return decode(bytes);
  } catch {
    throw fileError(name, undefined, "is not UTF-8 text. Save it as UTF-8.");
  }
}

/** The BOM is kept, so that it is written back. */
function decode(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
}

async function replace(path: string, text: string): Promise<void> {
  const real = await realpath(path);
  // Check write permission first, since a rename would replace even a read-only file.
  await access(real, constants.W_OK);
  const { mode, uid, gid } = await stat(real);
  const temporary = join(dirname(real), `.holdpoint-${crypto.randomUUID()}.tmp`);
  const file = await open(temporary, "wx", 0o600);
  try {
    try {
      await file.writeFile(text);
      // Only root can keep another user as the owner. For anyone else this fails, and they become the owner.
      await file.chown(uid, gid).catch(() => {});
      await file.chmod(mode & 0o7777);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await syncFolder(dirname(real));
}

async function readInside(root: string, path: string): Promise<Output> {
  try {
    const [folder, named] = [await realpath(root), resolve(root, path)];
    // Check the path before looking it up, so that the result does not reveal which files exist outside the root.
    if (!contains(root, named) && !contains(folder, named)) return { fault: "outside" };
    const real = await realpath(named);
    if (!contains(folder, real)) return { fault: "outside" };
    const stats = await stat(real);
    if (!stats.isFile()) return { fault: "unreadable" };
    return stats.size > MAX_OUTPUT_BYTES ? { fault: "large" } : { text: decode(await readFile(real)) };
  } catch (error) {
    return { fault: errno(error) === "ENOENT" || errno(error) === "ENOTDIR" ? "missing" : "unreadable" };
  }
}

function contains(folder: string, path: string): boolean {
  const subpath = relative(folder, path);
  return subpath.split(sep)[0] !== ".." && !isAbsolute(subpath);
}
