import { type ErrorCode, HoldpointError, messageOf } from "../../error.ts";
import { MAX_BYTES } from "../../spec/limits.ts";

// An import would load the streams too, which take longer than drawing a box.
const { closeSync, openSync, readSync } = process.getBuiltinModule("node:fs");

/** A file's text, and the name that messages give it. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

/** `name:line: message` */
export function fault(
  name: string,
  line: number | undefined,
  message: string,
  code: ErrorCode = "invalid",
): HoldpointError {
  return new HoldpointError(code, `${line === undefined ? name : `${name}:${line}`}: ${message}`, { line });
}

/** Gives the line, from 1, of an offset in the text. It walks on from the last one, so a whole file costs one pass. */
export function lineFinder(text: string): (offset: number) => number {
  let [at, line] = [0, 1];
  const endsLine = (index: number): boolean =>
    text[index] === "\n" || (text[index] === "\r" && text[index + 1] !== "\n");
  return (offset) => {
    while (at < offset) if (endsLine(at++)) line++;
    while (at > offset) if (endsLine(--at)) line--;
    return line;
  };
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file. Check the path.",
  ENOTDIR: "no such file. Check the path.",
  EISDIR: "is a folder. Name a file in it.",
  EACCES: "cannot be read. Check its permissions.",
};

export function unreadable(name: string, error: unknown): HoldpointError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
  return fault(name, undefined, cause ?? `cannot be read (${messageOf(error)}).`);
}

/** Reads a file, or stdin for `-`. It stops at the size limit, so an endless pipe is refused too. */
export async function readSource(path: string): Promise<Source> {
  const name = path === "-" ? "stdin" : path;
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(path)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  if (size > MAX_BYTES) throw fault(name, undefined, "is over the limit of 4 MiB. Make it smaller.", "limit");
  try {
    return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)) };
  } catch {
    throw fault(name, undefined, "is not UTF-8 text. Save it as UTF-8.");
  }
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const file = path === "-" ? 0 : openSync(path, "r");
  const buffer = new Uint8Array(64 * 1024);
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.slice(0, size);
  } catch (error) {
    // Only a stream can wait on a stdin that does not block.
    if (path !== "-" || (error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    yield* process.stdin;
  } finally {
    if (path !== "-") closeSync(file);
  }
}
