import { codeLines, SIGNS } from "../code.ts";
import { forges } from "../defuse.ts";
import type { Code, Diff } from "../view.ts";
import { eachPiece } from "../wrap.ts";
import type { Page } from "./page.ts";

const GUTTER = 2;

/**
 * Draws each line after a gutter that only we write in. It holds a diff's sign, or an arrow where a line is wrapped, so
 * that a wrapped line cannot be read as a line of its own.
 */
export function drawCode(page: Page, block: Code | Diff, indent: number): void {
  const { glyphs, palette } = page.style;
  const wrapped = palette("muted")(glyphs.arrow.padEnd(GUTTER));
  for (const { change, text } of codeLines(block)) {
    const paint = palette(change === "added" ? "good" : change === "removed" ? "bad" : undefined);
    let lead: string | undefined = SIGNS[change ?? "none"];
    eachPiece(text, page.width - indent - GUTTER, (piece, width) => {
      const gutter = lead === SIGNS.none && forges(piece) ? " \\" : lead;
      if (gutter === SIGNS.none && piece === "") page.blank();
      else page.line(indent, (gutter === undefined ? wrapped : paint(gutter)) + paint(piece), GUTTER + width);
      lead = undefined;
    });
  }
}
