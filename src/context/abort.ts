/** The promise's value, or undefined as soon as the signal aborts: a host may ignore its signal. */
export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const forget = onAbort([signal], () => resolve(undefined));
    promise.then(resolve, reject).finally(forget);
  });
}

/** Calls back when any signal aborts, and gives the way to stop listening. `AbortSignal.any` cannot be let go of. */
export function onAbort(signals: readonly (AbortSignal | undefined)[], abort: () => void): () => void {
  if (signals.some((signal) => signal?.aborted)) abort();
  for (const signal of signals) signal?.addEventListener("abort", abort);
  return () => {
    for (const signal of signals) signal?.removeEventListener("abort", abort);
  };
}
