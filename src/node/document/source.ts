import { type HoldpointError, messageOf } from "../../common/error.ts";
import { MAX_BYTES } from "../../common/limits.ts";
import { fileError, type Source, tooLarge } from "../../documents/source.ts";

// Importing `node:fs` would also load Node's streams, which takes longer than drawing a box.
const { closeSync, openSync, readSync } = process.getBuiltinModule("node:fs");

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file. Check the path.",
  ENOTDIR: "no such file. Check the path.",
  EISDIR: "is a folder. Name a file in it.",
  EACCES: "cannot be read. Check its permissions.",
};

export function unreadable(name: string, error: unknown): HoldpointError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
  return fileError(name, undefined, cause ?? `cannot be read (${messageOf(error)}).`);
}

/** Reads a file, or stdin for `-`. It stops at the size limit, so an endless pipe is refused too. */
export async function readSource(path: string, mostBytes = MAX_BYTES): Promise<Source> {
  const name = path === "-" ? "stdin" : path;
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(path)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > mostBytes) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  if (size > mostBytes) throw tooLarge(name);
  try {
    return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)) };
  } catch {
    throw fileError(name, undefined, "is not UTF-8 text. Save it as UTF-8.");
  }
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const file = path === "-" ? 0 : openSync(path, "r");
  const buffer = new Uint8Array(64 * 1024);
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.slice(0, size);
  } catch (error) {
    // A non-blocking stdin with no data yet gives EAGAIN. Read the rest as a stream, which can wait.
    if (path !== "-" || (error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    yield* process.stdin;
  } finally {
    if (path !== "-") closeSync(file);
  }
}
