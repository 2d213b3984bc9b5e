import type { Scalar } from "./tree.ts";

const WORDS = new Map<string, Scalar>([
  ...["", "~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/**
 * What an unquoted value means. It is a number only if it would be shown just as it was written, so the version
 * `1.10`, the code `007` and the commit `12e4567` stay text. With `anySpelling`, any spelling that
 * loses no digits is a number.
 */
export function scalarOf(text: string, anySpelling: boolean): Scalar {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!DECIMAL.test(text)) return text;
  const number = Number(text);
  if (String(number) === text) return number;
  return anySpelling && Number.isFinite(number) && digitsOf(String(number)) === digitsOf(text) ? number : text;
}

function digitsOf(decimal: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(decimal.replace(/e.*|\./gi, ""))?.[0] ?? "";
}
