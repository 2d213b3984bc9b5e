import type { Paint } from "../paint.ts";
import { spaces } from "../spaces.ts";
import { type Span, toSpan } from "../text.ts";
import type { Table } from "../view.ts";
import { addedWidth } from "../width.ts";
import { eachLine } from "../wrap.ts";
import type { Page } from "./page.ts";

const GAP = 2;
/** A column that wraps is hard to read if it is narrower than this. */
const NARROWEST_WRAPPED = 14;
const EMPTY: Span = { text: "", width: 0 };

/** Draws a table in columns, or draws nothing and returns false if they would not be readable. */
export function drawTable(page: Page, table: Table, indent: number): boolean {
  const { glyphs, palette, framed } = page.style;
  const count = table.rows.reduce((most, row) => Math.max(most, row.length), table.columns.length);
  const room = page.width - indent - GAP * (count - 1);
  if (room < count) return false;

  const head = table.columns.map((name) => toSpan(name, glyphs));
  const rows = table.rows.map((row) => row.map((cell) => toSpan(cell, glyphs)));
  const natural = new Array<number>(count).fill(1);
  const all = [head, ...rows];
  for (const row of all) {
    row.forEach((cell, column) => {
      natural[column] = Math.max(natural[column] as number, widestPiece(cell, "\n"));
    });
  }
  const widths = sum(natural) <= room ? natural : squeeze(natural, all, room);
  if (!widths) return false;
  const wraps = all.some((row) => row.some(({ width }, column) => width > (widths[column] as number)));
  // A screen reader goes line by line, and would mix up the cells of a row that wraps.
  if (wraps && !framed) return false;

  if (head.some(({ text }) => text !== "")) {
    drawRow(page, indent, head, widths, palette("strong"));
    if (framed) {
      const rule = widths.map((width) => glyphs.horizontal(width)).join(spaces(GAP));
      page.line(indent, palette("muted")(rule), rule.length);
    }
  }
  rows.forEach((row, index) => {
    if (wraps && index > 0) page.blank();
    drawRow(page, indent, row, widths, palette());
  });
  return true;
}

/** Narrows the widest columns until all fit, never so far as to split a word. */
function squeeze(natural: readonly number[], rows: readonly (readonly Span[])[], room: number): number[] | undefined {
  const widths = natural.map((width) => Math.min(width, NARROWEST_WRAPPED));
  if (sum(widths) > room) return undefined;
  for (const row of rows) {
    row.forEach((cell, column) => {
      const width = widths[column] as number;
      if (cell.width > width) widths[column] = Math.max(width, widestPiece(cell, /[ \n]/));
    });
  }
  let spare = room - sum(widths);
  if (spare < 0) return undefined;
  for (let level = NARROWEST_WRAPPED; spare > 0 && level < room; level++) {
    widths.forEach((width, column) => {
      if (spare === 0 || width !== level || width >= (natural[column] as number)) return;
      widths[column] = width + 1;
      spare--;
    });
  }
  return widths;
}

function widestPiece({ text, width }: Span, separator: string | RegExp): number {
  if (separator === "\n" && Number.isFinite(width)) return width;
  return text.split(separator).reduce((most, piece) => Math.max(most, addedWidth(piece)), 0);
}

function drawRow(page: Page, indent: number, row: readonly Span[], widths: readonly number[], paint: Paint): void {
  if (row.every(({ width }, column) => width <= (widths[column] as number))) {
    drawCells(page, indent, row, widths, paint);
    return;
  }
  const columns = row.map((cell, column) => {
    if (cell.width <= (widths[column] as number)) return [cell];
    const lines: Span[] = [];
    eachLine(cell.text, widths[column] as number, (text, width) => lines.push({ text, width }));
    return lines;
  });
  for (let index = 0; columns.some((lines) => index < lines.length); index++) {
    const cells = columns.map((lines) => lines[index] ?? EMPTY);
    drawCells(page, indent, cells, widths, paint);
  }
}

function drawCells(page: Page, indent: number, cells: readonly Span[], widths: readonly number[], paint: Paint): void {
  let line = "";
  let used = 0;
  let start = 0;
  cells.forEach(({ text, width }, column) => {
    if (text !== "") {
      line += spaces(start - used) + text;
      used = start + width;
    }
    start += (widths[column] as number) + GAP;
  });
  page.userLine(indent, line, paint(line), used);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
