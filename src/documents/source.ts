import { type ErrorCode, HoldpointError } from "../common/error.ts";

/** A file's text, and the name that messages give it. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

/** An error that reads `name:line: message`. */
export function fileError(
  name: string,
  line: number | undefined,
  message: string,
  code: ErrorCode = "invalid",
): HoldpointError {
  return new HoldpointError(code, `${line === undefined ? name : `${name}:${line}`}: ${message}`, { line });
}

/** The same error, for a place that is given as an offset in the text. */
export function fault({ name, text }: Source, offset: number, message: string, code?: ErrorCode): HoldpointError {
  return fileError(name, lineAt(text, offset), message, code);
}

export function tooLarge(name: string): HoldpointError {
  return fileError(name, undefined, "is over the limit of 4 MiB. Make it smaller.", "limit");
}

export function lineAt(text: string, offset: number): number {
  return lineFinder(text)(offset);
}

/** Turns offsets into line numbers, from 1. Each call continues from the last, so a whole file costs one pass. */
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
