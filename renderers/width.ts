import { isNarrow, JOINS, soloWidth } from "./code-points.ts";
import { graphemeAt, startsJoined } from "./graphemes.ts";

/** The columns that one line takes in a terminal. It must hold no escape sequence, so measure before colouring. */
export function displayWidth(text: string): number {
  if (isNarrow(text)) return text.length;
  let width = 0;
  for (let index = 0; index < text.length; ) {
    const grapheme = graphemeAt(text, index);
    width += grapheme.width;
    index += grapheme.length;
  }
  return width;
}

/**
 * The columns that a text adds to a line when it follows a space. A mark or a skin tone at its start joins that
 * space, so these widths add up to the width of the finished line where `displayWidth`s would not.
 */
export function addedWidth(text: string): number {
  return startsJoined(text, 0) ? displayWidth(` ${text}`) - 1 : displayWidth(text);
}

/**
 * The `addedWidth` of a text, if it is certain to be one line that needs no cleaning, and otherwise undefined. One pass
 * both checks and measures.
 */
export function inertWidth(text: string): number | undefined {
  if (startsJoined(text, 0)) return undefined;
  let width = 0;
  let last = 0;
  for (let index = 0; index < text.length; ) {
    const solo = soloWidth(text.charCodeAt(index));
    if (solo !== JOINS) {
      width += solo;
      last = solo;
      index++;
      continue;
    }
    // If this may join the previous character, that character is measured again as part of the grapheme.
    if (last > 0 && startsJoined(text, index)) {
      index--;
      width -= last;
    }
    const grapheme = graphemeAt(text, index);
    if (!grapheme.inert) return undefined;
    width += grapheme.width;
    index += grapheme.length;
    last = 0;
  }
  return width;
}
