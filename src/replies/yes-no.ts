import type { Locale } from "../common/locale.ts";
import { replyWording } from "../locales/replies.ts";
import { fold } from "../stops/spec/menu.ts";
import { halfWidth } from "./half-width.ts";

/** Whole words only: "yikes" and "no way" are neither. */
export function yesOrNo(text: string, locale: Locale): boolean | undefined {
  const { yes, no } = replyWording[locale];
  const word = fold(halfWidth(text));
  if (yes.includes(word)) return true;
  return no.includes(word) ? false : undefined;
}
