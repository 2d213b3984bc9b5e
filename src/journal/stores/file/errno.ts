/** The system's code for a failed call, such as `ENOENT`. */
export function errno(thrown: unknown): string | undefined {
  return (thrown as NodeJS.ErrnoException | undefined)?.code;
}

/** What the call returns, or undefined if it fails with one of these codes. */
export function unless<T>(codes: readonly string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (thrown) {
    if (codes.includes(errno(thrown) ?? "")) return undefined;
    throw thrown;
  }
}
