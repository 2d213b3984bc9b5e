import type { Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { printable } from "../common/messages.ts";
import { normalize } from "../common/normalize.ts";
import { replyWording } from "../locales/replies.ts";
import { fitsLimits, limitsText } from "../stops/questions/text-limits.ts";
import { fold } from "../stops/spec/menu.ts";
import type { TextLimits } from "../stops/spec/prompt.ts";
import { newMatcher } from "./pattern/matcher.ts";
import { type Reading, refused } from "./reading.ts";
import { yesOrNo } from "./yes-no.ts";

/** Checks text against its limits. A refusal never repeats the text, which may be a secret. */
export function readText(limits: TextLimits, value: Json, locale: Locale): Reading {
  const words = replyWording[locale];
  if (typeof value !== "string") return refused(words.notText);
  const fits = fitsLimits(value, limits, newMatcher());
  if (fits === undefined) return refused(words.slowPattern);
  return fits ? { value } : refused(words.outsideLimits(printable(limitsText(limits, locale))));
}

/** Reads a MUST's phrase. The answer is the phrase, or `false` if the person declines. */
export function readPhrase(phrase: string, value: Json, locale: Locale): Reading {
  const words = replyWording[locale];
  const text = typeof value === "string" ? value.trim() : "";
  if (normalize(text) === normalize(phrase)) return { value: phrase };
  const declined = value === false || yesOrNo(text, locale) === false || words.stop.includes(fold(text));
  // If the phrase is "STOP", then "stop" is the phrase in the wrong case. It is asked again, and not read as a no.
  return declined && fold(text) !== fold(phrase) ? { value: false } : refused(words.wrongPhrase(printable(phrase)));
}
