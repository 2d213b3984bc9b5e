/** The promise's value, or undefined as soon as the signal aborts: a host may ignore its signal. */
export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const forget = onAbort([signal], () => resolve(undefined));
    promise.then(resolve, reject).finally(forget);
  });
}

/** One listener a signal, however many stops wait on it: Node warns of a leak from eleven, and scans them all. */
const waiting = new WeakMap<AbortSignal, Set<() => void>>();

function tellAll(this: AbortSignal): void {
  for (const abort of waiting.get(this) ?? []) abort();
}

/** Calls back when any signal aborts, and gives the way to stop listening. `AbortSignal.any` cannot be let go of. */
export function onAbort(signals: readonly (AbortSignal | undefined)[], abort: () => void): () => void {
  const given = signals.filter((signal) => !!signal);
  if (given.some(({ aborted }) => aborted)) abort();
  for (const signal of given) {
    waiting.set(signal, (waiting.get(signal) ?? new Set()).add(abort));
    signal.addEventListener("abort", tellAll);
  }
  return () => {
    for (const signal of given) {
      waiting.get(signal)?.delete(abort);
      if (!waiting.get(signal)?.size) signal.removeEventListener("abort", tellAll);
    }
  };
}
