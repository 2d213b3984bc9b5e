/** In UTF-16 units, so that a result stays within what one step can record. */
const MAX_RECORDED = 1_000_000;

/** A tool's result as JSON, or undefined if it cannot be kept. It never throws, since the tool itself has worked. */
export function recordable(result: unknown): string | undefined {
  try {
    const json = JSON.stringify(result ?? null, refuseLossy);
    return json.length <= MAX_RECORDED ? json : undefined;
  } catch {
    return undefined;
  }
}

/** JSON would give an image back as a map of its bytes, and a Map or a Set as empty. */
function refuseLossy(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key];
  if (ArrayBuffer.isView(given) || [ArrayBuffer, Blob, Map, Set].some((kind) => given instanceof kind)) {
    throw new TypeError("It has no form in JSON.");
  }
  return value;
}
