import type { Block, Field, Item, Table } from "../../../renderers/view.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import { isObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { inline, isEllipsis, labelOf, placeholder, textOf } from "./words.ts";

const MOST_COLUMNS = 8;
const LONGEST_COLUMN_NAME = 40;

/** Lays out any JSON and leaves nothing out: fields, lists, and tables for records that are alike. */
export function describeData(value: Json, locale: Locale): Block[] {
  return isMap(value) && keysOf(value).length > 0
    ? describeMembers(value, keysOf(value), locale)
    : describeValue(value, locale);
}

/** Whether a value is a real map, and not an unfilled `{x}` placeholder. */
export function isMap(value: Json | undefined): value is JsonObject {
  return isObject(value) && placeholder(value) === undefined;
}

export function keysOf(map: JsonObject): string[] {
  return Object.keys(map).filter((key) => map[key] !== undefined);
}

/**
 * Lays out some members of a map. Short ones come first, as fields, so that none seems to belong under the heading of a
 * long one.
 */
export function describeMembers(map: JsonObject, keys: readonly string[], locale: Locale): Block[] {
  const fields: Field[] = [];
  const headed: Block[] = [];
  for (const key of keys) {
    const field = fieldOf(key, map[key], locale);
    if (field.blocks) headed.push({ block: "heading", text: field.label }, ...field.blocks);
    else fields.push(field);
  }
  return fields.length > 0 ? [{ block: "fields", fields }, ...headed] : headed;
}

export function fieldOf(key: string, value: Json | undefined, locale: Locale): Field {
  const label = labelOf(key, locale);
  const text = inline(value, locale);
  return text === undefined ? { label, value: "", blocks: [blockOf(value, locale)] } : { label, value: text };
}

/** A value that stands alone, or under a heading. */
export function describeValue(value: Json | undefined, locale: Locale): Block[] {
  const text = Array.isArray(value) && value.length > 0 ? undefined : inline(value, locale);
  return [text === undefined ? blockOf(value, locale) : { block: "paragraph", text }];
}

export function itemOf(value: Json | undefined, locale: Locale): Item {
  const text = inline(value, locale);
  if (text !== undefined) return { text };
  const block = blockOf(value, locale);
  const first = block.block === "fields" ? block.fields[0] : undefined;
  if (block.block !== "fields" || !first || first.blocks) return { text: "", blocks: [block] };
  // A record's first field goes beside the bullet, which would otherwise be alone on its line.
  return { text: `${first.label}: ${first.value}`, blocks: [{ block: "fields", fields: block.fields.slice(1) }] };
}

function blockOf(value: Json | undefined, locale: Locale): Block {
  if (isObject(value)) {
    return { block: "fields", fields: keysOf(value).map((key) => fieldOf(key, value[key], locale)) };
  }
  const members = value as readonly Json[];
  const table = members.length > 1 ? tableOf(members, [], locale) : undefined;
  return table ?? { block: "list", items: members.map((member) => itemOf(member, locale)) };
}

/** The records as a table, with the `first` columns leading, unless they are nested or too unlike each other. */
export function tableOf(list: readonly Json[], first: readonly string[], locale: Locale): Table | undefined {
  const last = textOf(list.at(-1), locale);
  const more = isEllipsis(last);
  const records = more ? list.slice(0, -1) : list;
  const found = new Set<string>();
  let filled = 0;
  for (const record of records) {
    if (!isMap(record)) return undefined;
    const keys = keysOf(record);
    for (const key of keys) found.add(key);
    filled += keys.length;
    if (keys.length === 0 || found.size > MOST_COLUMNS) return undefined;
  }
  // No table if half its cells would be empty or a column name is long. A narrow table repeats every column name in
  // each record, so the drawing could be far larger than the spec.
  if (filled * 2 <= records.length * found.size || [...found].some((key) => key.length > LONGEST_COLUMN_NAME))
    return undefined;
  const keys = [...first.filter((key) => found.delete(key)), ...found];
  const rows: string[][] = [];
  for (const record of records as readonly JsonObject[]) {
    const row: string[] = [];
    for (const key of keys) {
      const cell = Object.hasOwn(record, key) && record[key] !== undefined ? inline(record[key], locale) : "";
      if (cell === undefined) return undefined;
      row.push(cell);
    }
    rows.push(row);
  }
  if (more) rows.push(keys.map((_, column) => (column === 0 ? (last as string) : "")));
  return { block: "table", columns: keys.map((key) => labelOf(key, locale)), rows };
}
