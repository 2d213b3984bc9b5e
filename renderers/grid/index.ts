import { hasContent, sectionsOf } from "../shown.ts";
import { toSpan } from "../text.ts";
import type { Block, View } from "../view.ts";
import { drawSection } from "./blocks.ts";
import { drawMarked } from "./list.ts";
import { Page, type Style } from "./page.ts";

/** Draws on a grid of columns: the `box` format, or with no frame, `plain`. */
export function renderGrid(view: View, width: number, style: Style): string {
  const output = { text: "" };
  const page = new Page(output, style, width);
  if (style.framed) drawBox(page, view);
  else drawPlain(page, view);
  // Every line starts with its line break, the first one too.
  return output.text.slice(1);
}

function drawBox(page: Page, view: View): void {
  const { glyphs } = page.style;
  const inner = page.inside(0);
  const sections = sectionsOf(view);
  const footer = view.footer?.some(hasContent) ? sections.length - 1 : -1;
  page.border(0, glyphs.top);
  drawTitle(inner, view);
  for (let index = 0; index < sections.length; index++) {
    page.border(0, glyphs.rule);
    if (index !== footer) inner.blank();
    drawSection(inner, sections[index] as Block[]);
    if (index !== footer) inner.blank();
  }
  page.border(0, glyphs.bottom);
}

function drawPlain(page: Page, view: View): void {
  drawTitle(page, view);
  for (const blocks of sectionsOf(view)) {
    page.blank();
    drawSection(page, blocks);
  }
}

function drawTitle(page: Page, { icon, title }: View): void {
  const { glyphs, palette } = page.style;
  const span = toSpan(title, glyphs);
  if (icon) drawMarked(page, 0, toSpan(`[${icon}]`, glyphs), palette("accent"), span, palette("strong"));
  else page.writeHanging(0, span, palette("strong"));
}
