import type { Paint } from "../paint.ts";
import { spaces } from "../spaces.ts";
import { type Span, toSpan } from "../text.ts";
import type { Item, List } from "../view.ts";
import { eachLine } from "../wrap.ts";
import { drawNested } from "./blocks.ts";
import type { Page } from "./page.ts";

const WIDEST_ALIGNED_MARKER = 10;

export function drawList(page: Page, { items, ordered }: List, indent: number): void {
  const { glyphs, palette, framed } = page.style;
  const bullet: Span = { text: framed ? glyphs.bullet : "-", width: 1 };
  const digits = ordered ? String(items.length).length : 0;
  const markers = items.map(({ marker }, index): Span => {
    if (marker) return toSpan(`[${marker}]`, glyphs);
    return ordered ? { text: `${String(index + 1).padStart(digits)}.`, width: digits + 1 } : bullet;
  });
  let column = 0;
  for (const { width } of markers) if (width > column && width <= WIDEST_ALIGNED_MARKER) column = width;

  for (let index = 0; index < items.length; index++) {
    const marker = markers[index] as Span;
    const item = items[index] as Item;
    const paint = palette(item.tone ?? (item.marker ? "accent" : "muted"));
    const hang = drawMarked(page, indent, marker, paint, toSpan(item.text, glyphs), palette(), column);
    if (item.blocks?.length) drawNested(page, item.blocks, page.deeper(indent, hang));
  }
}

/** Draws text after a marker, or under it if they cannot share a line. Returns the indentation of the text. */
export function drawMarked(
  page: Page,
  indent: number,
  marker: Span,
  paintMarker: Paint,
  text: Span,
  paintText: Paint,
  column = 0,
): number {
  const widest = page.width - indent - Math.min(page.leastRoom, 12);
  const hang = Math.max(marker.width, column < widest ? column : 0) + 1;
  if (hang <= widest) {
    page.write(indent, text, paintText, paintMarker(marker.text) + spaces(hang - marker.width), hang);
    return hang;
  }
  drawMarkerAlone(page, indent, marker, paintMarker);
  if (text.text !== "") page.write(indent + 2, text, paintText);
  return 2;
}

function drawMarkerAlone(page: Page, indent: number, marker: Span, paint: Paint): void {
  let first = true;
  eachLine(marker.text, page.width - indent - 1, (line, width) => {
    if (first) page.line(indent, paint(line), width);
    else page.userLine(indent + 1, line, paint(line), width);
    first = false;
  });
}
