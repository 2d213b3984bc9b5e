import { unlessAborted, withSignal } from "../../common/abort.ts";

/** Runs a task with a signal that aborts when any of these does, and gives undefined then, even if the task hangs. */
export function untilAborted<Result>(
  given: readonly (AbortSignal | undefined)[],
  task: (signal: AbortSignal) => Promise<Result>,
  timeout?: number,
): Promise<Result | undefined> {
  return withSignal(given, async (signal, controller) => {
    if (signal.aborted) return undefined;
    const timer = timeout === undefined ? undefined : setTimeout(() => controller.abort(), timeout);
    try {
      return await unlessAborted(task(signal), signal);
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  });
}
