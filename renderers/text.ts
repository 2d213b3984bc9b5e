import { clean } from "./clean.ts";
import { isNarrow } from "./code-points.ts";
import type { Glyphs } from "./glyphs.ts";
import type { Block, Text, View } from "./view.ts";
import { addedWidth } from "./width.ts";

/** Clean text with its width, which is infinite if it has several lines. */
export interface Span {
  readonly text: string;
  readonly width: number;
}

export function toSpan(text: Text, glyphs: Glyphs): Span {
  const joined = join(text, glyphs);
  if (isNarrow(joined)) return { text: joined, width: joined.length };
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

/** The blocks that have something to show. */
export function shown(blocks: readonly Block[] = []): readonly Block[] {
  return blocks.every(hasContent) ? blocks : blocks.filter(hasContent);
}

/** The sections that have something to show, with the footer last. */
export function sectionsOf({ sections, footer }: View): (readonly Block[])[] {
  return [...sections, footer].map(shown).filter((blocks) => blocks.length > 0);
}

function hasContent(block: Block): boolean {
  switch (block.block) {
    case "heading":
    case "paragraph":
      return block.text.length > 0;
    case "list":
      return block.items.length > 0;
    case "fields":
      return block.fields.length > 0;
    case "table":
      return block.columns.length > 0 || block.rows.some((row) => row.length > 0);
    case "meter":
      return block.rows.length > 0;
    case "panel":
      return true;
  }
}
