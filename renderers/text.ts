import { clean } from "./clean.ts";
import { isNarrow } from "./code-points.ts";
import type { Glyphs } from "./glyphs.ts";
import type { Text } from "./view.ts";
import { addedWidth, inertWidth } from "./width.ts";

/** Clean text with its width, which is infinite if it has several lines. */
export interface Span {
  readonly text: string;
  readonly width: number;
  /** Known to be one line with a column for each character. */
  readonly narrow?: boolean | undefined;
}

export function toSpan(text: Text, glyphs: Glyphs): Span {
  const joined = join(text, glyphs);
  const narrow = isNarrow(joined);
  const width = narrow ? joined.length : inertWidth(joined);
  if (width !== undefined) return { text: joined, width, narrow };
  const shown = cleanText(joined, glyphs);
  return { text: shown, width: shown.includes("\n") ? Number.POSITIVE_INFINITY : addedWidth(shown) };
}

/** Cleans a text and drops trailing line breaks. A YAML block ends in one without its author meaning a blank line. */
export function cleanText(text: Text, glyphs: Glyphs): string {
  const shown = clean(join(text, glyphs));
  let end = shown.length;
  while (end > 0 && shown.charCodeAt(end - 1) === 0x0a) end--;
  return shown.slice(0, end);
}

function join(text: Text, glyphs: Glyphs): string {
  if (typeof text === "string") return text;
  let joined = "";
  for (const part of text) joined += typeof part === "string" ? part : glyphs[part.glyph];
  return joined;
}

/** What follows a label: a colon, unless it brings its own punctuation. */
export function colonAfter(label: string): string {
  const last = label.charAt(label.length - 1);
  return last === "" || last === ":" || last === "?" ? "" : ":";
}
