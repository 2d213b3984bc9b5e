import { clean } from "./clean.ts";
import { isNarrow } from "./code-points.ts";
import type { Glyphs } from "./glyphs.ts";
import type { Text } from "./view.ts";
import { addedWidth, inertWidth } from "./width.ts";

/** Clean text with its width, which is infinite if it has several lines. */
export interface Span {
  readonly text: string;
  readonly width: number;
}

export function toSpan(text: Text, glyphs: Glyphs): Span {
  const joined = join(text, glyphs);
  const width = typeof text === "string" ? inertWidth(text) : (narrowLength(text, joined) ?? inertWidth(joined));
  if (width !== undefined) return { text: joined, width };
  const shown = cleanText(joined, glyphs);
  return { text: shown, width: shown.includes("\n") ? Number.POSITIVE_INFINITY : addedWidth(shown) };
}

/** A YAML block ends in a line break that its author does not mean as a blank line. */
export function cleanText(text: Text, glyphs: Glyphs): string {
  const shown = clean(join(text, glyphs));
  let end = shown.length;
  while (end > 0 && shown.charCodeAt(end - 1) === 0x0a) end--;
  return shown.slice(0, end);
}

/** Testing the parts spares the engine from assembling their sum, which the finished drawing does anyway. */
function narrowLength(parts: Exclude<Text, string>, joined: string): number | undefined {
  return parts.every((part) => typeof part !== "string" || isNarrow(part)) ? joined.length : undefined;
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
