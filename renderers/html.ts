import { codeLines, SIGNS } from "./code.ts";
import { defuse } from "./defuse.ts";
import { clamp, FLAG, type Glyphs } from "./glyphs.ts";
import { shown } from "./shown.ts";
import { cleanText } from "./text.ts";
import type { Block, Code, Diff, Field, Item, Reading, Table, Text, Tone, View } from "./view.ts";

const SPECIAL = /[&<>"']/g;
const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

export function renderHtml(view: View, glyphs: Glyphs): string {
  const icon = view.icon ? `<span class="holdpoint-icon">[${inline(view.icon, glyphs)}]</span> ` : "";
  const part = (tag: string, name: string, blocks: readonly Block[] | undefined): string =>
    shown(blocks).length > 0 ? `\n<${tag} class="holdpoint-${name}">${blocksHtml(blocks, glyphs)}\n</${tag}>` : "";
  return (
    `<section class="holdpoint-view">\n<h2 class="holdpoint-title">${icon}${lines(view.title, glyphs, icon !== "")}</h2>` +
    view.sections.map((blocks) => part("div", "section", blocks)).join("") +
    `${part("footer", "footer", view.footer)}\n</section>`
  );
}

function blocksHtml(blocks: readonly Block[] | undefined, glyphs: Glyphs): string {
  // Uses `+` because `join` would copy the innermost text once for each level of nesting.
  return shown(blocks).reduce((html, block) => `${html}\n${blockHtml(block, glyphs)}`, "");
}

function blockHtml(block: Block, glyphs: Glyphs): string {
  const each = <Part>(parts: readonly Part[], toHtml: (part: Part, glyphs: Glyphs) => string): string =>
    `${parts.reduce((html, part) => `${html}\n${toHtml(part, glyphs)}`, "")}\n`;
  switch (block.block) {
    case "heading":
      return `<h3 class="holdpoint-heading">${lines(block.text, glyphs)}</h3>`;
    case "paragraph":
      return `<p${classes("paragraph", block.tone)}>${lines(block.text, glyphs)}</p>`;
    case "list": {
      const tag = block.ordered ? "ol" : "ul";
      return `<${tag} class="holdpoint-list">${each(block.items, itemHtml)}</${tag}>`;
    }
    case "fields":
      return `<dl class="holdpoint-fields">${each(block.fields, fieldHtml)}</dl>`;
    case "table":
      return tableHtml(block, glyphs);
    case "code":
    case "diff":
      return `<pre class="holdpoint-${block.block}"><code>${codeHtml(block)}</code></pre>`;
    case "meter":
      return `<dl class="holdpoint-meter">${each(block.rows, readingHtml)}</dl>`;
    case "panel": {
      const title = block.title && `\n<h3 class="holdpoint-panel-title">${lines(block.title, glyphs)}</h3>`;
      return `<section class="holdpoint-panel">${title}${blocksHtml(block.blocks, glyphs)}\n</section>`;
    }
  }
}

function codeHtml(block: Code | Diff): string {
  const lines = codeLines(block).map(({ change, text }) => {
    const html = (block.block === "diff" ? SIGNS[change ?? "none"] : "") + escapeHtml(text);
    return change === "added" ? `<ins>${html}</ins>` : change === "removed" ? `<del>${html}</del>` : html;
  });
  return lines.join("\n");
}

function itemHtml({ marker, text, tone, blocks }: Item, glyphs: Glyphs): string {
  const opening = marker
    ? `<li class="holdpoint-marked"><b${classes("marker", tone)}>[${inline(marker, glyphs)}]</b> `
    : "<li>";
  return `${opening}${lines(text, glyphs, Boolean(marker))}${blocksHtml(blocks, glyphs)}</li>`;
}

function fieldHtml({ label, value, tone, blocks }: Field, glyphs: Glyphs): string {
  const content = lines(value, glyphs) + blocksHtml(blocks, glyphs);
  return `<dt>${lines(label, glyphs)}</dt><dd${classes("value", tone)}>${content}</dd>`;
}

function readingHtml({ label, ratio, text, flagged }: Reading, glyphs: Glyphs): string {
  const meter =
    ratio === undefined ? "" : `<meter value="${clamp(ratio)}" aria-label="${inline(label, glyphs)}"></meter> `;
  const flag = flagged ? ` <b${classes("flag", "warn")}>${FLAG}</b>` : "";
  return `<dt>${lines(label, glyphs)}</dt><dd class="holdpoint-value">${meter}${lines(text, glyphs)}${flag}</dd>`;
}

function tableHtml({ columns, rows }: Table, glyphs: Glyphs): string {
  const head = columns.map((name) => `<th scope="col">${lines(name, glyphs)}</th>`).join("");
  const body = rows
    .map((row) => `\n<tr>${row.map((cell) => `<td>${lines(cell, glyphs)}</td>`).join("")}</tr>`)
    .join("");
  return `<table class="holdpoint-table">${head && `\n<thead><tr>${head}</tr></thead>`}\n<tbody>${body}\n</tbody>\n</table>`;
}

function classes(name: string, tone: Tone | undefined): string {
  return ` class="holdpoint-${name}${tone ? ` holdpoint-${escapeHtml(tone)}` : ""}"`;
}

/** Keeps line breaks and indentation with no help from a style sheet. The first line may follow text of our own. */
function lines(text: Text, glyphs: Glyphs, afterLead = false): string {
  const cleaned = cleanText(text, glyphs);
  if (!cleaned.includes("\n")) return lineHtml(cleaned, afterLead);
  return cleaned
    .split("\n")
    .map((line, index) => lineHtml(line, afterLead && index === 0))
    .join("<br>");
}

function lineHtml(line: string, afterLead: boolean): string {
  const html = escapeHtml(afterLead ? line : defuse(line));
  return html.startsWith(" ") ? html.replace(/^ +/, ({ length }) => "&nbsp;".repeat(length)) : html;
}

function inline(text: string, glyphs: Glyphs): string {
  return escapeHtml(cleanText(text, glyphs).replaceAll("\n", " "));
}

function escapeHtml(text: string): string {
  return text.search(SPECIAL) === -1 ? text : text.replace(SPECIAL, (character) => ENTITIES[character] as string);
}
