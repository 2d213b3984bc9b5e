import * as v from "valibot";
import type { Locale } from "../../common/locale.ts";
import { questionWording } from "../../locales/questions.ts";
import type { TextLimits } from "../spec/prompt.ts";
import type { Matcher } from "../spec/settings.ts";
import { countSchema, rangeText } from "./common.ts";

/** The engine takes quadratic time over a class, so one longer than this is left for the matcher to judge. */
const LONG = 2000;

function compiles(pattern: string): boolean {
  // The engine also takes long over each Unicode property, so it is shown only the first use of each.
  const seen = new Set<string>();
  try {
    const lighter = pattern
      .replace(/\\.|\[(?:\\.|[^\\\]]+)*(\]?)/gs, (all, closed) => (closed && all.length > LONG ? "." : all))
      .replace(/\\(?:(p\{[\w=]*\})|.)/gi, (all, name) => (name && seen.size === seen.add(all).size ? "\\d" : all));
    return Boolean(new RegExp(lighter, "u"));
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

/**
 * The matcher for drawing. It runs only what the engine is sure to finish quickly: no repeated group, and few ways to
 * share the text out. Any other default is checked when its question is asked.
 */
const matchesIfQuick: Matcher = (pattern, text) =>
  pattern.length > LONG ||
  /\)[*+{]/.test(pattern) ||
  pattern.length * (text.length + 2) ** pattern.split(/[*+?{|]/).length > 1e6
    ? undefined
    : new RegExp(pattern, "u").test(text);

/** Undefined if the pattern would take too long to tell. */
export function fitsLimits(
  text: string,
  { minLength = 0, maxLength = Infinity, pattern }: TextLimits,
  matches: Matcher = matchesIfQuick,
): boolean | undefined {
  const length = text.replace(/[\u{10000}-\u{10ffff}]/gu, " ").length;
  return length >= minLength && length <= maxLength && (pattern === undefined || matches(pattern, text));
}

/** Such as "3 to 20 characters, matching ^[a-z]+$". */
export function limitsText({ minLength, maxLength, pattern }: TextLimits, locale: Locale): string {
  const words = questionWording[locale];
  const range = rangeText(minLength || undefined, maxLength, locale);
  return [range && words.characters(range), pattern && words.matching(pattern)].filter(Boolean).join(", ");
}
