import markdownIt, { type StateBlock, type Token } from "markdown-it";

export interface TableRow {
  readonly line: number;
  /** As plain text, one for each column. */
  readonly cells: string[];
}

export interface Tables {
  /** The first row of each is its header. */
  readonly tables: TableRow[][];
  /** The lines of prose, where a row ends up when its table is broken. */
  readonly prose: { readonly line: number; readonly text: string }[];
}

const DELIMITER_ROW = /^(?=.*-)(?=.*\|)[-:|\s>]+$/;
const GAP = /^\s*(?:<!--.*-->\s*)?$/;

export function tablesOf(lines: readonly string[]): Tables {
  const markdown = markdownIt({ html: true });
  markdown.block.ruler.push("table_end", endsTable, { alt: ["blockquote"] });
  const found: Tables = { tables: [], prose: [] };
  const tokens = markdown.parse(withGapsClosed(lines).join("\n"), {});
  for (const [index, token] of tokens.entries()) {
    const line = (token.map?.[0] ?? 0) + 1;
    if (token.type === "table_open") found.tables.push([]);
    if (token.type === "tr_open") found.tables.at(-1)?.push({ line, cells: [] });
    if (token.type !== "inline") continue;
    if (/^t[hd]_open$/.test(tokens[index - 1]?.type ?? "")) found.tables.at(-1)?.at(-1)?.cells.push(plainText(token));
    else for (const [down, text] of token.content.split("\n").entries()) found.prose.push({ line: line + down, text });
  }
  return found;
}

/** Ends a table where a reader would: at a line with no pipe, or at the next table. Markdown waits for a blank line. */
function endsTable(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  if (!silent || state.parentType !== "table") return false;
  const textOf = (index: number): string => state.src.slice(state.bMarks[index], state.eMarks[index]);
  return !textOf(line).includes("|") || (DELIMITER_ROW.test(textOf(line + 1)) && !DELIMITER_ROW.test(textOf(line)));
}

/** A blank line or a comment between two rows becomes an empty row, so the table goes on and no line moves. */
function withGapsClosed(lines: readonly string[]): string[] {
  const closed = [...lines];
  let lastRow = -1;
  for (const [index, line] of lines.entries()) {
    if (GAP.test(line)) continue;
    const isRow = line.trimStart().startsWith("|");
    if (isRow && lastRow >= 0 && !DELIMITER_ROW.test(lines[index + 1] ?? "")) {
      closed.fill(line.slice(0, line.indexOf("|") + 1), lastRow + 1, index);
    }
    lastRow = isRow ? index : -1;
  }
  return closed;
}

function plainText({ children }: Token): string {
  const pieces = (children ?? []).map(({ type, content }) => {
    if (type !== "html_inline") return content;
    // `<branch>` is a word in a description, though Markdown takes it for a tag.
    if (/^<br\b/i.test(content)) return " ";
    return /^<(?:!--|\/?(?:a|b|i|em|strong|code|kbd|span)[\s>])/i.test(content) ? "" : content;
  });
  return pieces.join("").trim();
}
