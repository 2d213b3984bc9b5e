import type { Locale } from "../../common/locale.ts";
import { domWording } from "../../locales/dom.ts";
import { newMatcher } from "../../replies/pattern/matcher.ts";
import { fitsLimits, limitsText } from "../../stops/questions/text-limits.ts";
import type { FormField, TextLimits } from "../../stops/spec/prompt.ts";
import { type Attributes, EXACT } from "./element.ts";
import { patternInWords } from "./pattern.ts";

/** What a text must be, shown before it is typed. */
export function limitsHint({ minLength, maxLength, pattern }: TextLimits, locale: Locale): string {
  const format = pattern && domWording[locale].format(patternInWords(pattern, locale) ?? `/${pattern}/`);
  return [limitsText({ minLength, maxLength }, locale), format].filter(Boolean).join(" · ");
}

/** Which limit a text breaks, if any. It never repeats the text, which may be a secret. */
export function limitsFault(
  text: string,
  { minLength, maxLength, pattern }: TextLimits,
  locale: Locale,
): string | undefined {
  const words = domWording[locale];
  const length = { minLength, maxLength };
  if (!fitsLimits(text, length)) return words.wrongLength(limitsText(length, locale), [...text].length);
  // Text that takes too long to check is refused when the reply is read, with that as the reason.
  if (!pattern || fitsLimits(text, { pattern }, newMatcher()) !== false) return undefined;
  return words.wrongFormat(patternInWords(pattern, locale));
}

/** The attributes that bring up the right on-screen keyboard. Its keypads have no minus sign. */
export function keyboardHints({ type, min = -1, pattern }: Partial<FormField>, locale: Locale): Attributes {
  const digitsOnly = /^\^(?:\\d|\[0-9\])(?:[+*]|\{[\d,]+\})\$$/.test(pattern ?? "");
  if (digitsOnly || (type === "integer" && min >= 0)) return { inputmode: "numeric" };
  // A keypad has only its region's decimal mark, and a comma is read as one only in French.
  if (type === "number" && min >= 0 && (locale === "fr" || !(1.5).toLocaleString().includes(",")))
    return { inputmode: "decimal" };
  return pattern || (type && type !== "string") ? EXACT : {};
}
