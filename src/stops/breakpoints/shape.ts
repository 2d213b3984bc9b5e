import * as v from "valibot";
import type { Json } from "../../common/json.ts";
import { isObject } from "../../common/json.ts";
import { quote } from "../../common/messages.ts";
import type { Nested } from "../../common/slips.ts";
import { placeholder } from "../spec/words.ts";
import type { SlipSettings } from "./slips.ts";

export const text = v.string();
export const optionalText = v.optional(text);
export const texts = v.array(text);
/** Numbers often come as text: "12", "2h". */
export const figure = v.union([v.number(), text]);

const EXPECTED: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  object: "a map",
  string: "text",
  union: "a number or text",
};

type Key = string | number;

/**
 * Warns wherever a value departs from its schema. It gives one warning for all of a map's missing fields, and stops at
 * a list's first bad member. Valibot's own parse would report each missing field of each record, which is millions of
 * issues in a large spec.
 */
export function conforms(schema: Nested, value: Json, path: Key[], settings: SlipSettings): boolean {
  const { entries, item, wrapped } = schema;
  if (wrapped) return (value === null && schema.type === "nullable") || conforms(wrapped, value, path, settings);
  if (item && Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) if (!inside(item, value[at] ?? null, path, at, settings)) return false;
    return true;
  }
  const unfilled = placeholder(value);
  if (entries && isObject(value) && unfilled === undefined) {
    let fits = true;
    let missing = "";
    let unknown = 0;
    for (const _ in value) unknown++;
    for (const key in entries) {
      const entry = entries[key] as Nested;
      const member = value[key];
      if (member !== undefined) {
        unknown--;
        fits = inside(entry, member, path, key, settings) && fits;
      } else if (entry.type !== "optional") missing += missing ? `, ${key}` : key;
    }
    if (unknown > 0) settings.checkSlips();
    if (missing) settings.warn([...path], `has no ${missing}. Add what is missing.`);
    return fits && !missing;
  }
  if (schema.options?.includes(value) || (!entries && !item && v.is(schema, value))) return true;
  settings.warn(
    [...path],
    unfilled === undefined
      ? `should be ${EXPECTED[schema.type] ?? schema.expects.slice(1, -1).replaceAll("|", "or")}, not ${quote(value)}.`
      : `is the placeholder ${quote(unfilled)}. Fill it in.`,
  );
  return false;
}

function inside(schema: Nested, member: Json, path: Key[], key: Key, settings: SlipSettings): boolean {
  // A fast path for the commonest members, since a whole drawing should take only microseconds.
  if (typeof member === "string" && (schema === text || schema === optionalText || schema === figure)) return true;
  if ((typeof member === "number" && schema === figure) || (typeof member === "boolean" && schema.type === "boolean"))
    return true;
  path.push(key);
  const fits = conforms(schema, member, path, settings);
  path.pop();
  return fits;
}
