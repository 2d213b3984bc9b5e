import { isObject, type Json } from "../../common/json.ts";
import type { Path } from "../../common/messages.ts";
import { quote } from "../../common/messages.ts";
import type { Document } from "../../documents/document.ts";
import { fileError } from "../../documents/source.ts";
import { fieldOf, type Row, toRow } from "./row.ts";

const SHAPE = "Write a list of { id, tier }, a map from id to { tier }, or a Markdown table with ID and Tier columns.";

/** The rows of a JSON or YAML registry: a list or a map by id, at the top or under `checkpoints`. */
export function dataRows(document: Document): Row[] {
  const { name, value } = document;
  const wrapper = isObject(value)
    ? Object.entries(value).find(([key]) => /^(?:checkpoints|registry)$/i.test(key))
    : undefined;
  const [base, body]: [Path, Json | undefined] = wrapper ? [[wrapper[0]], wrapper[1]] : [[], value];
  if (typeof body !== "object" || body === null)
    throw fileError(name, document.lineOf(base), `is not a registry.\n${SHAPE}`);

  return Object.entries(body).flatMap(([key, item]: [string, Json | undefined]) => {
    const lineOf = (field?: string): number | undefined => document.lineOf([...base, key, ...(field ? [field] : [])]);
    if (Array.isArray(body)) {
      if (item === null) return [];
      if (!isObject(item)) throw fileError(name, lineOf(), `${quote(item)} is not a checkpoint.\n${SHAPE}`);
      return toRow(name, Object.entries(item), lineOf);
    }
    if (key === "$schema") return [];
    const cells = Object.entries(isObject(item) ? item : { tier: item });
    const ownId = cells.find(([field]) => fieldOf(field) === "id");
    if (ownId && ownId[1] !== key)
      throw fileError(name, lineOf(ownId[0]), `${quote(key)} holds the id ${quote(ownId[1])}. Keep one of the two.`);
    return toRow(name, ownId ? cells : [["id", key], ...cells], lineOf);
  });
}
