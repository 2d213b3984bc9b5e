import { forges } from "../defuse.ts";
import type { Paint } from "../paint.ts";
import { spaces } from "../spaces.ts";
import { colonAfter, type Span, toSpan } from "../text.ts";
import type { Field } from "../view.ts";
import { drawNested } from "./blocks.ts";
import type { Page } from "./page.ts";

const WIDEST_ALIGNED_LABEL = 32;

export function drawFields(page: Page, fields: readonly Field[], indent: number): void {
  const { glyphs, palette } = page.style;
  const labels = fields.map(({ label }) => toLabel(toSpan(label, glyphs)));
  const column = labelColumn(page, indent, labels, fields);
  for (let index = 0; index < fields.length; index++) {
    const { value, tone, blocks } = fields[index] as Field;
    drawLabelled(page, indent, labels[index] as Span, column, toSpan(value, glyphs), palette(tone));
    if (blocks) drawNested(page, blocks, page.deeper(indent, 2));
  }
}

function toLabel({ text, width, narrow }: Span): Span {
  const colon = colonAfter(text);
  return { text: text + colon, width: width + colon.length, narrow };
}

/** The width of the widest label that still leaves its values most of the line. */
export function labelColumn(page: Page, indent: number, labels: readonly Span[], fields?: readonly Field[]): number {
  const room = page.width - indent;
  const most = Math.min(WIDEST_ALIGNED_LABEL, room * 0.45, room - 14);
  let column = 0;
  for (let index = 0; index < labels.length; index++) {
    const { width } = labels[index] as Span;
    // A label with only blocks under it has no value to line up.
    if (width > column && width <= most && fields?.[index]?.value !== "") column = width;
  }
  return column;
}

/**
 * Draws a label and its value. The value goes in its column if it can, otherwise straight after the label if it fits on
 * that line, otherwise under the label.
 */
export function drawLabelled(page: Page, indent: number, label: Span, column: number, value: Span, paint: Paint): void {
  const muted = page.style.palette("muted");
  const room = page.width - indent;
  const hang = Math.max(column, label.width) + 1;
  if (label.text === "") {
    page.write(indent + (column && column + 1), value, paint);
  } else if (
    value.text !== "" &&
    (hang + value.width <= room || (label.width <= column && !fitsOnlyBelow(value, room)))
  ) {
    const lead = muted(label.text) + spaces(hang - label.width);
    if (label.width === 0 || forges(label.text)) page.write(indent - 1, value, paint, `\\${lead}`, hang + 1);
    else page.write(indent, value, paint, lead, hang);
  } else {
    if (label.width <= room) page.write(indent, label, muted);
    else page.writeHanging(indent, label, muted);
    if (value.text !== "") page.write(indent + 2, value, paint);
  }
}

/** Whether a value, such as a path or a URL, would be split in its column but fits on a line of its own. */
function fitsOnlyBelow({ text, width }: Span, room: number): boolean {
  return width <= room - 2 && !text.includes(" ");
}
