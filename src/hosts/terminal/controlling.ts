import { openSync } from "node:fs";
import type { ReadStream, WriteStream } from "node:tty";

// Loaded on first use, since it brings all of `node:net` with it.
const tty = () => process.getBuiltinModule("node:tty");

const WINDOWS = process.platform === "win32";

/** Opened once, so that every host in the process takes turns on the same streams. */
let input: ReadStream | undefined;
let output: (WriteStream & { _refreshSize?(): void }) | undefined;

/** The keyboard of the controlling terminal, whatever stdin is. Undefined if the process has none. */
export function controllingInput(): ReadStream | undefined {
  if (input && !input.destroyed) return input;
  const descriptor = open(WINDOWS ? "CONIN$" : "/dev/tty");
  if (descriptor === undefined) return undefined;
  const opened = new (tty().ReadStream)(descriptor);
  // Unlike stdin, this would keep the process alive even when paused.
  input = opened.on("pause", () => opened.unref?.()).on("resume", () => opened.ref?.());
  return input;
}

/** Its screen, whatever stderr is. */
export function controllingOutput(): WriteStream | undefined {
  if (output) return output;
  const descriptor = open(WINDOWS ? "CONOUT$" : "/dev/tty");
  if (descriptor === undefined) return undefined;
  // A terminal that hangs up also ends the input, which is where that is handled.
  output = new (tty().WriteStream)(descriptor).on("error", () => {});
  // Node does this only for stdout and stderr, and has no public way to measure another terminal again.
  process.on("SIGWINCH", () => output?._refreshSize?.());
  return output;
}

function open(path: string): number | undefined {
  try {
    return openSync(path, "r+");
  } catch {
    return undefined;
  }
}
