import { toRecords } from "../records.ts";
import { shown } from "../shown.ts";
import { toSpan } from "../text.ts";
import type { Block, Panel } from "../view.ts";
import { drawCode } from "./code.ts";
import { drawFields } from "./fields.ts";
import { drawList } from "./list.ts";
import { drawMeter } from "./meter.ts";
import type { Page } from "./page.ts";
import { drawTable } from "./table.ts";

/** A panel narrower than this is drawn without its frame, which would force ordinary words to be split. */
const NARROWEST_PANEL = 22;

/** Draws headings at the left edge and the user's text indented, so that no value can be mistaken for a heading. */
export function drawSection(page: Page, blocks: readonly Block[]): void {
  drawBlocks(page, blocks, 0, 2);
}

/** The blocks that hang under an item or a field. */
export function drawNested(page: Page, nested: readonly Block[], indent: number): void {
  const blocks = shown(nested);
  const headed = blocks.some(({ block }) => block === "heading");
  drawBlocks(page, blocks, indent, headed ? page.deeper(indent, 2) : indent);
}

function drawBlocks(page: Page, blocks: readonly Block[], edge: number, indent: number): void {
  const { glyphs, palette, framed } = page.style;
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    if (index > 0 && edge === 0 && blocks[index - 1]?.block !== "heading") page.blank();
    switch (block.block) {
      case "heading":
        page.writeHanging(edge, toSpan(block.text, glyphs), palette("strong"));
        break;
      case "paragraph":
        page.write(indent, toSpan(block.text, glyphs), palette(block.tone));
        break;
      case "list":
        // Without a frame, options are drawn at the left edge. The user's text is always indented, so it cannot imitate
        // them.
        drawList(page, block, !framed && block.items.every(({ marker }) => marker) ? edge : indent);
        break;
      case "fields":
        drawFields(page, block.fields, indent);
        break;
      case "table":
        if (!drawTable(page, block, indent)) drawBlocks(page, [toRecords(block)], indent, indent);
        break;
      case "meter":
        drawMeter(page, block, indent);
        break;
      case "code":
      case "diff":
        drawCode(page, block, indent);
        break;
      case "panel":
        drawPanel(page, block, edge, indent);
        break;
    }
  }
}

function drawPanel(page: Page, panel: Panel, edge: number, indent: number): void {
  const { glyphs, palette, framed } = page.style;
  const title = toSpan(panel.title, glyphs);
  const blocks = shown(panel.blocks);
  if (!framed || page.width - edge < NARROWEST_PANEL) {
    if (title.text !== "") page.writeHanging(edge, title, palette("strong"));
    drawBlocks(page, blocks, edge, Math.max(indent, page.deeper(edge, 2)));
    return;
  }
  const inner = page.inside(edge);
  const fits = title.width <= inner.width - 2;
  page.border(edge, glyphs.top, fits && title.text !== "" ? title : undefined);
  if (!fits) inner.writeHanging(0, title, palette("strong"));
  drawBlocks(inner, blocks, 0, 1);
  page.border(edge, glyphs.bottom);
}
