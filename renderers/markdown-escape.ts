import { defuse } from "./defuse.ts";

/** Matches text that needs no escaping or trimming. Most text does, and takes the fast path. */
const WORDS = /^[a-z\d](?:[a-z\d ,]{0,200}[a-z\d])?$/i;

const ALWAYS = /[`*[\]<~|]/;
/**
 * Characters that are Markdown syntax only in some positions. They are escaped only there, so that `snake_case`,
 * `C:\dir`, `R&D` and `$5` stay readable.
 */
const SOMETIMES = /\\(?![a-z\d])|(?<![a-z\d])_|_(?![a-z\d])|&(?=#|\w{1,32};)|\$(?![\d ])/;
/** What a parser would turn into a link. */
const LINKS = /:(?=\/\/)|(?<!:)\/(?=\/)|(?<=www)\.|(?<=\S)@|(?<=mailto|xmpp):/;
const INLINE = new RegExp(`${ALWAYS.source}|${SOMETIMES.source}|${LINKS.source}`, "gi");

/** A heading, quote, list, rule or table that would open at the start of a line. */
const OPENER = /^(?:[#>=]|[-+](?![\w$])|:(?=-))/;
const NUMBERED = /^(\d{1,9})([.)])(?= |$)/;

/** Escapes cleaned text and puts it on one line, for a heading, a label or a cell. */
export function escapeInline(text: string): string {
  if (WORDS.test(text)) return text;
  return text.replaceAll("\n", " ").trim().replace(INLINE, "\\$&");
}

/** The lines of a clean text, each but the last ending in a hard break. The first may follow text of our own. */
export function escapeLines(text: string, afterLead = false): string[] {
  if (WORDS.test(text)) return [text];
  const lines = text.trimEnd().split("\n");
  return lines.map((line, index) => {
    if (line === "" && index < lines.length - 1) return "\\";
    const body = escapeInline(index === 0 && afterLead ? line : defuse(line));
    const indent = body === "" ? 0 : line.length - line.trimStart().length;
    const opening = "&nbsp;".repeat(indent) + body.replace(OPENER, "\\$&").replace(NUMBERED, "$1\\$2");
    return index < lines.length - 1 ? `${opening}\\` : opening;
  });
}
