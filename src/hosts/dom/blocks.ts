import { codeLines, SIGNS } from "../../../renderers/code.ts";
import type { Block, Code, Diff, Item, Table, Text, Tone, View } from "../../../renderers/view.ts";
import type { DomWords } from "../../locales/dom.ts";
import { TABLE_WIDTHS } from "./css.ts";
import { type Child, el } from "./element.ts";

/** Diffs, trees and code line up only in a fixed-width font. */
const ALIGNED = /\n(?:[ \t+│├└]|@@)/;

/** A cell this short, such as a figure, gives up no width to its neighbours. */
const SHORT_CELL = 12;

export function drawSections({ sections }: View, words: DomWords): HTMLElement[] {
  const draw = (blocks: readonly Block[] = []): Child => blocks.map(drawBlock);

  function drawItem({ marker, text, tone, blocks }: Item): HTMLElement {
    const badge = marker !== undefined && el("span", { class: "hp-badge", "data-tone": tone }, marker);
    return el("li", { class: badge && "hp-marked" }, badge, el("div", {}, drawText(text), draw(blocks)));
  }

  function drawBlock(block: Block): Child {
    switch (block.block) {
      case "heading":
        return el("h3", {}, block.text);
      case "paragraph":
        return drawText(block.text, block.tone);
      case "list":
        return el(block.ordered ? "ol" : "ul", {}, block.items.map(drawItem));
      case "fields":
        return el(
          "dl",
          {},
          block.fields.map(({ label, value, tone, blocks }) => [
            el("dt", {}, label),
            el("dd", {}, drawText(value, tone)),
            !!blocks?.length && el("dd", "hp-nested", draw(blocks)),
          ]),
        );
      case "table":
        return drawTable(block);
      case "meter":
        return el(
          "dl",
          "hp-meters",
          block.rows.map(({ label, ratio, text, flagged }) => [
            el("dt", {}, label),
            el(
              "dd",
              { "data-tone": flagged && "warn" },
              ratio !== undefined && el("meter", { value: ratio, "aria-label": label, "aria-valuetext": text }),
              el(
                "span",
                {},
                text,
                flagged && [" ", el("span", { class: "hp-badge", role: "img", "aria-label": words.weak }, "!")],
              ),
            ),
          ]),
        );
      case "code":
      case "diff":
        return drawCode(block);
      case "panel":
        return el("div", "hp-panel", el("h3", {}, block.title), draw(block.blocks));
    }
  }

  return sections.map((blocks) => el("div", "hp-section", draw(blocks)));
}

/** Each real line is a row, with its sign in a column of its own. A long one wraps, indented, inside its row. */
function drawCode(block: Code | Diff): Child {
  if ((block.block === "code" ? block.text : block.lines).length === 0) return undefined;
  const rows = codeLines(block).map(({ change, text }, index) => {
    const sign = block.block === "diff" ? SIGNS[change ?? "none"] : "";
    const tag = change === "added" ? "ins" : change === "removed" ? "del" : "span";
    return el(
      tag,
      { "data-line": sign ? undefined : index + 1 },
      sign && el("b", {}, sign),
      el("code", {}, `${text}\n`),
    );
  });
  return el("div", { class: "hp-lines", translate: "no" }, rows);
}

function spell(text: Text): string {
  if (typeof text === "string") return text;
  return text.map((part) => (typeof part === "string" ? part : part.glyph === "arrow" ? "→" : "—")).join("");
}

function drawText(text: Text, tone?: Tone): HTMLElement {
  const spelled = spell(text);
  return el("p", { class: ALIGNED.test(spelled) && "hp-code", "data-tone": tone }, spelled);
}

/** Only a cell with a very long word may break inside words, else every column would be squeezed to do so. */
function cellClass(text: string): string | false {
  return text.length <= SHORT_CELL ? "hp-short" : /\S{16}/.test(text) && "hp-unbroken";
}

function drawTable({ columns, rows }: Table): HTMLElement {
  const texts = rows.map((row) => row.map(spell));
  const cell = (tag: "th" | "td", text: string, label?: string): HTMLElement =>
    el(text ? tag : "td", { "data-label": label, class: cellClass(text) }, text);
  let letters = 0;
  columns.forEach(({ length }, index) => {
    const longest = texts.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), length);
    letters += Math.min(longest, SHORT_CELL) + 2;
  });
  // A letter is about 0.6 em wide, and the card's padding takes 3.
  const needs = TABLE_WIDTHS.find((width) => width >= letters * 0.6 + 3) ?? "all";
  const head = columns.map((column) => cell("th", column));
  const body = texts.map((row) =>
    el(
      "tr",
      {},
      row.map((text, index) => cell("td", text, columns[index])),
    ),
  );
  return el("table", { "data-needs": needs }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body));
}
