import { constants, mkdirSync, readlinkSync, realpathSync } from "node:fs";
import { type FileHandle, open, truncate } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { errno, unless } from "./errno.ts";

/**
 * The canonical path of a file, with symbolic links resolved, even if it does not exist yet. Locks are named after it,
 * so that every path to the file shares them.
 */
export function realPathOf(path: string): string {
  const real = unless(["ENOENT"], () => realpathSync(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = realPathOf(dirname(path));
  const target = unless(["ENOENT", "EINVAL"], () => readlinkSync(path));
  return target === undefined ? join(folder, basename(path)) : realPathOf(resolve(folder, target));
}

/** Undefined if there is no such file. */
export async function openExisting(path: string, access: "read" | "append"): Promise<FileHandle | undefined> {
  const flags = access === "read" ? constants.O_RDONLY : constants.O_RDWR | constants.O_APPEND;
  try {
    // Opening a named pipe would otherwise wait for ever.
    return await open(path, flags | constants.O_NONBLOCK);
  } catch (thrown) {
    if (errno(thrown) === "ENOENT") return undefined;
    throw thrown;
  }
}

/** Reads a range of bytes, or fewer if the file ends sooner. */
export async function readRange(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(Math.max(0, end - start));
  let filled = 0;
  while (filled < bytes.length) {
    const { bytesRead } = await file.read(bytes, filled, Math.min(bytes.length - filled, 2 ** 30), start + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return bytes.subarray(0, filled);
}

/** Appends `text` to a file of `length` bytes and syncs it. If that fails, the file is cut back to `length`. */
export async function writeAfter(file: FileHandle, path: string, length: number, text: string): Promise<void> {
  try {
    await file.appendFile(text);
    await file.sync();
  } catch (thrown) {
    // The whole record may have been written although the call failed, and the next reader would accept it. The file is
    // truncated by path, since Windows cannot truncate a file that is open for appending.
    await truncate(path, length);
    await file.sync().catch(() => {});
    throw thrown;
  }
}

export async function makeFolder(folder: string): Promise<void> {
  const first = mkdirSync(folder, { recursive: true });
  if (first === undefined) return;
  for (let made = folder; made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** A new file survives a power cut only once its folder is on disk too. */
export async function syncFolder(path: string): Promise<void> {
  let folder: FileHandle | undefined;
  try {
    folder = await open(path, "r");
    await folder.sync();
  } catch (thrown) {
    // Windows and some network file systems cannot sync a folder.
    if (!["EPERM", "EISDIR", "EINVAL", "ENOTSUP", "EACCES"].includes(errno(thrown) ?? "")) throw thrown;
  } finally {
    await folder?.close();
  }
}
