import { eastAsianWidth } from "get-east-asian-width";

/** Returned in place of a width, for a code point that may share a grapheme with a neighbour or that has no glyph. */
export const JOINS = 3;

/**
 * Matches unless the text is all Latin letters, punctuation, arrows and box drawing, which take one column each and need
 * no cleaning. The ASCII at its start is read apart, since one range is tested in half the time that many are.
 */
const NOT_NARROW =
  /^(?![ -~]*(?![ -~])[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u202f-\u205e\u20ac\u2122\u2190-\u21ff\u2500-\u25fc]*$)/;

// Unicode properties take time to load, so this is compiled on first use. The ranges are the letters that
// Unicode's grapheme rules join: Hangul jamo, Thai and Lao AM, the prepended letters, and Kirat Rai vowels.
const JOINING =
  String.raw`[\p{M}\p{Cc}\p{Cf}\p{Cs}\p{DI}\p{Gr_Ext}\p{EMod}\p{RI}\u2028\u2029\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff` +
  String.raw`\u0e33\u0eb3\u0d4e\u{111c2}\u{111c3}\u{113d1}\u{1193f}\u{11941}\u{11a3a}\u{11a84}-\u{11a89}\u{11d46}` +
  String.raw`\u{11f02}\u{16d63}-\u{16d6a}]`;
let joining: RegExp | undefined;

const widths = new Uint8Array(0x20000);

/** Whether the text is one line that needs no cleaning and takes one column for each character. */
export function isNarrow(text: string): boolean {
  return !NOT_NARROW.test(text);
}

/**
 * The width of a code point on its own: 1, 2 or `JOINS`. There is always a grapheme boundary between two code points
 * that are not `JOINS`.
 */
export function soloWidth(code: number): number {
  return widths[code] || classify(code);
}

function classify(code: number): number {
  const character = String.fromCodePoint(code);
  let width = 1;
  if (code < 0x20) {
    width = JOINS;
  } else if (!isNarrow(character)) {
    joining ??= new RegExp(JOINING, "u");
    width = joining.test(character) ? JOINS : eastAsianWidth(code);
  }
  if (code < widths.length) widths[code] = width;
  return width;
}
