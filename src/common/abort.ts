/** The promise's value, or undefined as soon as the signal aborts. It is for work that may ignore its signal. */
export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const forget = onAbort([signal], () => resolve(undefined));
    promise.then(resolve, reject).finally(forget);
  });
}

/**
 * Runs a task with one signal that aborts when any of `signals` does. Unlike `AbortSignal.any`, it lets go of them when
 * the task ends, so a long-lived signal does not keep every task in memory.
 */
export async function withSignal<Result>(
  signals: readonly (AbortSignal | undefined)[],
  task: (signal: AbortSignal, controller: AbortController) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const forget = onAbort(signals, () => controller.abort());
  try {
    return await task(controller.signal, controller);
  } finally {
    forget();
  }
}

/** The callbacks for each signal. They share one listener, since Node warns of a leak at eleven and slows with each. */
const callbacks = new WeakMap<AbortSignal, Set<() => void>>();

function callAll(this: AbortSignal): void {
  for (const abort of callbacks.get(this) ?? []) abort();
}

/** Calls back when any of the signals aborts. Gives a function that stops listening. */
export function onAbort(signals: readonly (AbortSignal | undefined)[], abort: () => void): () => void {
  const given = signals.filter((signal) => !!signal);
  if (given.some(({ aborted }) => aborted)) abort();
  for (const signal of given) {
    callbacks.set(signal, (callbacks.get(signal) ?? new Set()).add(abort));
    signal.addEventListener("abort", callAll);
  }
  return () => {
    for (const signal of given) {
      callbacks.get(signal)?.delete(abort);
      if (!callbacks.get(signal)?.size) signal.removeEventListener("abort", callAll);
    }
  };
}
