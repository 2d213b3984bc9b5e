import type { Block, Field } from "../../../renderers/view.ts";
import { fieldOf } from "../spec/data.ts";
import { fieldsBlock, type MapReader } from "./map-reader.ts";

const LONGEST_FIGURE = 28;

/**
 * Lays out the untaken members of a map as a table of names and figures. Long text and nested values follow the table.
 */
export function metricsTable(metrics: MapReader): Block[] {
  const rows: Field["value"][][] = [];
  const longer: Field[] = [];
  for (const [key, value] of metrics.remaining()) {
    const field = fieldOf(key, value, metrics.locale);
    if (field.blocks || field.value.length > LONGEST_FIGURE) longer.push(field);
    else rows.push([field.label, field.value]);
  }
  if (rows.length === 0) return fieldsBlock(longer);
  return [{ block: "table", columns: [metrics.label("metric"), metrics.label("value")], rows }, ...fieldsBlock(longer)];
}
