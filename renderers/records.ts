import { clean } from "./clean.ts";
import type { Field, Fields, List, Table } from "./view.ts";

const LONGEST_LABEL = 80;

/** A table as one record after another, for where its columns cannot be drawn. A lone record needs no bullet. */
export function toRecords({ columns, rows }: Table): List | Fields {
  // A very long column name is printed once and then referred to by number. Repeating it in every row would make the
  // output grow as name length times rows.
  const labels = columns.map((name, index) => (clean(name).length > LONGEST_LABEL ? `#${index + 1}` : name));
  const filled = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const legend = columns.flatMap((name, index): Field[] =>
    labels[index] !== name || index >= filled ? [{ label: `#${index + 1}`, value: name }] : [],
  );
  const records = rows.map((row) => row.map((value, index): Field => ({ label: labels[index] ?? "", value })));
  if (records.length === 1) return { block: "fields", fields: [legend, ...records].flat() };
  return {
    block: "list",
    items: [legend, ...records].flatMap(([first, ...fields]) => {
      if (first === undefined) return [];
      const value = typeof first.value === "string" ? [first.value] : first.value;
      return {
        text: first.label === "" ? value : [`${first.label}: `, ...value],
        blocks: [{ block: "fields", fields }] as const,
      };
    }),
  };
}
