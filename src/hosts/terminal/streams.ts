import type { Readable, Writable } from "node:stream";

/** Any stream will do. These are the members that a terminal adds. */
export type InputStream = Readable & { isTTY?: boolean; isRaw?: boolean; setRawMode?: (raw: boolean) => unknown };
export type OutputStream = Writable & { isTTY?: boolean; columns?: number; rows?: number };

const ENDINGS = ["end", "close", "error"] as const;

/**
 * Reads until the function that it returns is called. `onEnd` means that nothing more will come, or is wanted.
 * A stream that was at rest is paused again, which is what lets the process exit.
 */
export function listen(
  input: InputStream,
  signal: AbortSignal,
  onData: (chunk: Uint8Array) => void,
  onEnd: () => void,
): () => void {
  if (hasEnded(input) || signal.aborted) {
    queueMicrotask(onEnd);
    return () => {};
  }
  const wasFlowing = input.readableFlowing === true;
  const take = (chunk: Uint8Array | string): void => onData(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  for (const ending of ENDINGS) input.on(ending, onEnd);
  signal.addEventListener("abort", onEnd);
  input.on("data", take).resume();
  return () => {
    if (wasFlowing) input.resume();
    else input.pause();
    input.off("data", take);
    for (const ending of ENDINGS) input.off(ending, onEnd);
    signal.removeEventListener("abort", onEnd);
  };
}

/** Whether this is a terminal of this machine, and not a stream that stands in for one, such as an SSH channel. */
export function isDevice(input: InputStream): boolean {
  return input instanceof process.getBuiltinModule("node:tty").ReadStream || ("fd" in input && input.fd === 0);
}

export function hasEnded(input: InputStream): boolean {
  return input.readableEnded || input.destroyed;
}
