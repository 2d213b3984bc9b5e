import type { InputStream } from "./streams.ts";

/** Kept by stream and not by host, since two hosts on one terminal share its keyboard and its screen. */
const queues = new WeakMap<InputStream, Promise<unknown>>();

/** Runs `work` once earlier prompts on this stream are over. An abort leaves the queue at once, with undefined. */
export function inTurn<Result>(
  input: InputStream,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const leave = (): void => resolve(undefined);
    signal.addEventListener("abort", leave, { once: true });
    const turn = (queues.get(input) ?? Promise.resolve()).then(() => {
      signal.removeEventListener("abort", leave);
      return signal.aborted ? undefined : work();
    });
    queues.set(input, turn.then(resolve, reject));
  });
}
