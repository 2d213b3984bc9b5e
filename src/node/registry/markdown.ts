import { fileError, type Source } from "../../documents/source.ts";
import { type Field, fieldOf, type Row, toRow } from "./row.ts";
import { type TableRow, tablesOf } from "./tables.ts";

const ROW_IN_PROSE = /\|[\s*_`]*(?:MUST|SHOULD|MAY)[\s*_`]*(?:\||$)/i;

/** The checkpoints in a Markdown file. Only the tables with the most registry columns are read, to skip summary tables. */
export function markdownRows({ name, text }: Source): Row[] {
  const lines = text.split(/\r\n?|\n/);
  const { tables, prose } = tablesOf(lines);
  const candidates = tables.filter((table) => fieldsOf(table).has("id") && fieldsOf(table).has("tier"));
  const most = candidates.reduce((most, table) => Math.max(most, columnCount(table)), 0);
  const chosen = candidates.filter((table) => columnCount(table) === most);

  const header = prose.find(({ text }) =>
    ["id", "tier"].every((field) => text.split("|").some((cell) => fieldOf(cell.replace(/[*_`]/g, "")) === field)),
  );
  if (header)
    throw fileError(
      name,
      header.line,
      "this header starts no table. Put |---|---| under it, with one --- for each column.",
    );
  const start = chosen[0]?.[0]?.line;
  if (start === undefined) {
    const near = tables.find((table) => fieldsOf(table).size >= 2);
    if (near)
      throw fileError(
        name,
        near[0]?.line,
        `this table has no ${fieldsOf(near).has("id") ? "Tier" : "ID"} column. Add one.`,
      );
    throw fileError(name, undefined, "has no table with ID and Tier columns. Add one, outside any code block.");
  }
  const stray = prose.find(({ line, text }) => line > start && ROW_IN_PROSE.test(text));
  if (stray)
    throw fileError(
      name,
      stray.line,
      "this row is cut off from its table. Keep each row on one line, with no text between rows.",
    );

  return chosen.flatMap(([head, ...body]) =>
    body.flatMap(({ line, cells }) => {
      const written = lines[line - 1] ?? "";
      if (isSpacer(cells, written)) return [];
      const count = written
        .replace(/^[\s>]*\|?/, "")
        .replace(/(?<![\s|])[\s|]*$/, "")
        .split(/(?<!\\)\|/).length;
      if (count > cells.length) {
        throw fileError(
          name,
          line,
          `this row has ${count} cells and its table has ${cells.length} columns. Write a pipe inside a cell as \\|.`,
        );
      }
      return toRow(
        name,
        (head?.cells ?? []).map((column, index) => [column, cells[index]] as const),
        () => line,
      );
    }),
  );
}

function fieldsOf([head]: readonly TableRow[]): Set<Field> {
  return new Set(head?.cells.flatMap((cell) => fieldOf(cell) ?? []));
}

/** How many registry columns a table has. `requires` is not counted, since a table with no MUST can leave it out. */
function columnCount(table: readonly TableRow[]): number {
  return [...fieldsOf(table)].filter((field) => field !== "requires").length;
}

/** An empty row, a rule, a header repeated, or a group's title in bold. */
function isSpacer(cells: readonly string[], written: string): boolean {
  if (cells.every((cell) => /^[-:]*$/.test(cell))) return true;
  if (cells.some((cell) => fieldOf(cell) === "id") && cells.some((cell) => fieldOf(cell) === "tier")) return true;
  return /^[\s|]*\*\*[^|]+\*\*[\s|]*$/.test(written);
}
