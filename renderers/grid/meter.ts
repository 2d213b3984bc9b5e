import { bar, FLAG } from "../glyphs.ts";
import { spaces } from "../spaces.ts";
import { colonAfter, type Span, toSpan } from "../text.ts";
import type { Meter } from "../view.ts";
import { drawLabelled, labelColumn } from "./fields.ts";
import type { Page } from "./page.ts";

const WIDEST_ALIGNED_FIGURE = 8;

export function drawMeter(page: Page, { rows }: Meter, indent: number): void {
  const { glyphs, palette, framed } = page.style;
  const labels = rows.map(({ label }) => toSpan(label + colonAfter(label), glyphs));
  const column = labelColumn(page, indent, labels);
  const figures = rows.map(({ text }) => toSpan(text, glyphs));
  let figureColumn = 0;
  for (const { width } of figures) if (width > figureColumn && width <= WIDEST_ALIGNED_FIGURE) figureColumn = width;

  rows.forEach(({ ratio, flagged }, index) => {
    const figure = figures[index] as Span;
    const cells = framed && ratio !== undefined ? bar(ratio, glyphs) : "";
    const gap = cells && spaces(1 + Math.max(0, figureColumn - figure.width));
    const value = toSpan(cells + gap + figure.text + (flagged ? ` ${FLAG}` : ""), glyphs);
    const paintBar = (line: string): string =>
      line.startsWith(cells) ? palette("accent")(cells) + line.slice(cells.length) : line;
    drawLabelled(page, indent, labels[index] as Span, column, value, flagged ? palette("warn") : paintBar);
  });
}
