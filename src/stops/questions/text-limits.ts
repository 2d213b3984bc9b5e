import * as v from "valibot";
import type { Locale } from "../../common/locale.ts";
import { questionWording } from "../../locales/questions.ts";
import type { TextLimits } from "../spec/prompt.ts";
import { countSchema, rangeText } from "./common.ts";

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

export const textLimitEntries = {
  minLength: countSchema,
  maxLength: countSchema,
  pattern: v.optional(
    v.pipe(v.string(), v.check(compiles, "is not a valid regular expression with the u flag. Fix it.")),
  ),
};

export function fitsLimits(text: string, { minLength = 0, maxLength = Infinity, pattern }: TextLimits): boolean {
  const length = text.replace(/[\u{10000}-\u{10ffff}]/gu, " ").length;
  return length >= minLength && length <= maxLength && (pattern === undefined || new RegExp(pattern, "u").test(text));
}

/** Such as "3 to 20 characters, matching ^[a-z]+$". */
export function limitsText({ minLength, maxLength, pattern }: TextLimits, locale: Locale): string {
  const words = questionWording[locale];
  const range = rangeText(minLength || undefined, maxLength, locale);
  return [range && words.characters(range), pattern && words.matching(pattern)].filter(Boolean).join(", ");
}
