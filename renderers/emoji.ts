// Recognises common, well-formed emoji with regular expressions. This avoids loading `Intl.Segmenter` and string-width,
// which together take longer to load than Node does.
import { JOINS, soloWidth } from "./code-points.ts";

const PICTURE = String.raw`(?:\p{EBase}\p{EMod}|\p{ExtPict}\ufe0f?)`;

// Unicode properties take time to load, so these are compiled on first use.
let sequence: RegExp | undefined;
let beginning: RegExp | undefined;

/** A flag, a skin tone, or joined pictures: one grapheme of two columns. */
export function isEmojiSequence(text: string): boolean {
  sequence ??= new RegExp(
    String.raw`^(?:\p{RI}{2}|(?=\p{EPres})\p{EBase}\p{EMod}|${PICTURE}(?:\u200d${PICTURE})+)$`,
    "u",
  );
  return sequence.test(text);
}

/** Whether a code point continues the grapheme so far, or undefined if only the segmenter can say. */
export function emojiJoins(grapheme: string, next: string): boolean | undefined {
  beginning ??= new RegExp(String.raw`^(?:\p{RI}{1,2}|${PICTURE}(?:\u200d${PICTURE})*\u200d?)$`, "u");
  if (beginning.test(grapheme + next)) return true;
  return soloWidth(next.codePointAt(0) as number) !== JOINS && isEmojiSequence(grapheme) ? false : undefined;
}
