import { codeLines, SIGNS } from "./code.ts";
import { defuse } from "./defuse.ts";
import { bar, FLAG, type Glyphs } from "./glyphs.ts";
import { escapeInline, escapeLines } from "./markdown-escape.ts";
import { toRecords } from "./records.ts";
import { sectionsOf, shown } from "./shown.ts";
import { spaces } from "./spaces.ts";
import { cleanText, colonAfter } from "./text.ts";
import type { Block, Code, Diff, Table, Text, View } from "./view.ts";

interface Writer {
  readonly output: string[];
  readonly glyphs: Glyphs;
  readonly indent: string;
}

/** One item of a Markdown list, which is how lists, fields and meters are all written. */
interface Entry {
  readonly lead: string;
  readonly text: Text;
  readonly blocks?: readonly Block[] | undefined;
}

export function renderMarkdown(view: View, glyphs: Glyphs): string {
  const writer: Writer = { output: [], glyphs, indent: "" };
  writeHeading(writer, view.icon ? `## [${inline(view.icon, glyphs)}]` : "##", view.title);
  sectionsOf(view).forEach((blocks, index) => {
    if (index > 0) writer.output.push("\n---");
    writer.output.push("");
    writeBlocks(writer, blocks);
  });
  return writer.output.join("\n");
}

/**
 * Markdown merges adjacent lists that use the same bullet, so the bullet alternates from list to list. Returns whether
 * the next list must use the alternate one.
 */
function writeBlocks(writer: Writer, blocks: readonly Block[], startsOdd = false): boolean {
  let odd = startsOdd;
  for (const [index, block] of blocks.entries()) {
    if (index > 0) writer.output.push("");
    odd = writeBlock(writer, block, odd);
  }
  return odd;
}

function writeBlock(writer: Writer, block: Block, odd: boolean): boolean {
  const { output, glyphs, indent } = writer;
  switch (block.block) {
    case "heading":
      writeHeading(writer, "###", block.text);
      return false;
    case "paragraph":
      for (const line of escapeLines(cleanText(block.text, glyphs))) output.push(indent + line);
      return false;
    case "code":
    case "diff":
      writeFenced(writer, block);
      return false;
    case "table":
      return !writeTable(writer, block) && writeBlock(writer, toRecords(block), odd);
    case "panel":
      return writeBlocks(writer, shown([{ block: "heading", text: block.title }, ...block.blocks]), odd);
    default:
      writeEntries(writer, toEntries(block, glyphs), odd, block.block === "list" && block.ordered === true);
      return !odd;
  }
}

function toEntries(block: Extract<Block, { block: "list" | "fields" | "meter" }>, glyphs: Glyphs): Entry[] {
  switch (block.block) {
    case "list":
      return block.items.map(({ marker, text, blocks }) => ({
        lead: marker ? `**[${inline(marker, glyphs)}]**` : "",
        text,
        blocks,
      }));
    case "fields":
      return block.fields.map(({ label, value, blocks }) => ({ lead: toLead(label, glyphs), text: value, blocks }));
    case "meter":
      return block.rows.map(({ label, ratio, text, flagged }) => ({
        lead: toLead(label, glyphs),
        text: [ratio === undefined ? "" : `${bar(ratio, glyphs)} `, text, flagged ? ` ${FLAG}` : ""],
      }));
  }
}

function toLead(label: string, glyphs: Glyphs): string {
  const text = escapeInline(defuse(cleanText(label, glyphs)));
  return text && `**${text}${colonAfter(text)}**`;
}

function writeEntries(writer: Writer, entries: readonly Entry[], odd: boolean, ordered: boolean): void {
  const { output, glyphs, indent } = writer;
  entries.forEach(({ lead, text, blocks }, index) => {
    const bullet = ordered ? `${index + 1}${odd ? ")" : "."} ` : odd ? "* " : "- ";
    const hang = indent + spaces(bullet.length);
    escapeLines(cleanText(text, glyphs), lead !== "").forEach((line, lineIndex) => {
      if (lineIndex > 0) output.push(hang + line);
      else output.push(indent + bullet + (lead && line ? `${lead} ${line}` : lead || line || "&nbsp;"));
    });
    const nested = shown(blocks);
    if (nested.length === 0) return;
    if (!["list", "fields", "meter"].includes(nested[0]?.block ?? "")) output.push("");
    writeBlocks({ output, glyphs, indent: hang }, nested);
  });
}

/** The fence is longer than any run of backticks in the content, which therefore cannot close it. */
function writeFenced({ output, indent }: Writer, block: Code | Diff): void {
  const isDiff = block.block === "diff";
  const lines = codeLines(block).map(({ change, text }) => (isDiff ? SIGNS[change ?? "none"] + text : text));
  let fence = "```";
  for (const [run] of lines.join("\n").matchAll(/`{3,}/g)) if (run.length >= fence.length) fence = `${run}\``;
  for (const line of [fence + (isDiff ? "diff" : ""), ...lines, fence]) output.push(indent + line);
}

function writeHeading({ output, glyphs, indent }: Writer, opening: string, text: string): void {
  const title = escapeInline(defuse(cleanText(text, glyphs))).replace(/#$/, "\\#");
  output.push(`${indent}${opening} ${title}`.trimEnd());
}

/** Returns false, having written nothing, if a cell has a line break: a Markdown table cannot hold one. */
function writeTable({ output, glyphs, indent }: Writer, { columns, rows }: Table): boolean {
  const cells = rows.map((row) => row.map((cell) => cleanText(cell, glyphs)));
  if (cells.some((row) => row.some((cell) => cell.includes("\n")))) return false;
  const count = rows.reduce((most, row) => Math.max(most, row.length), columns.length);
  const head = Array.from({ length: count }, (_, index) => cleanText(columns[index] ?? "", glyphs));
  const toLine = (row: readonly string[]): string => `${indent}| ${row.map(escapeInline).join(" | ")} |`;
  output.push(toLine(head), `${indent}|${" --- |".repeat(count)}`);
  for (const row of cells) output.push(toLine(row));
  return true;
}

function inline(text: string, glyphs: Glyphs): string {
  return escapeInline(cleanText(text, glyphs));
}
