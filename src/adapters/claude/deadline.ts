/** Runs a task with a signal that aborts when any of these does, and gives undefined then, even if the task hangs. */
export async function untilAborted<Result>(
  given: readonly (AbortSignal | undefined)[],
  task: (signal: AbortSignal) => Promise<Result>,
  timeout?: number,
): Promise<Result | undefined> {
  const deadline = new AbortController();
  const signal = AbortSignal.any([deadline.signal, ...given.filter((each) => each !== undefined)]);
  if (signal.aborted) return undefined;
  const timer = timeout === undefined ? undefined : setTimeout(() => deadline.abort(), timeout);
  const over = new Promise<undefined>((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
  try {
    return await Promise.race([over, task(signal)]);
  } finally {
    clearTimeout(timer);
    deadline.abort();
  }
}
