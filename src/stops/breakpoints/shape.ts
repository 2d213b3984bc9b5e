import * as v from "valibot";
import type { Json } from "../../common/json.ts";
import { type Path, quote } from "../../common/messages.ts";
import type { Nested } from "../../common/slips.ts";
import { isMap } from "../spec/data.ts";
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

/** A key, or a place and a key within it. Nesting is cheaper than copying a path, which only a warning needs. */
type Place = string | number | readonly Place[];

/** What `conforms` needs of a schema. It is worked out once for each schema. */
interface Shape {
  /** Without `optional` or `nullable` around it. */
  readonly schema: Nested;
  readonly wrapper: string | undefined;
  readonly takesText: boolean;
  readonly item: Shape | undefined;
  readonly members: readonly { readonly key: string; readonly shape: Shape }[] | undefined;
}

const shapes = new Map<Nested, Shape>();

function shapeOf(outer: Nested): Shape {
  let shape = shapes.get(outer);
  if (shape) return shape;
  const schema = outer.wrapped ?? outer;
  const { item, entries } = schema;
  shape = {
    schema,
    wrapper: outer.wrapped && outer.type,
    takesText: schema === text || schema === figure,
    item: item && shapeOf(item),
    members: entries && Object.entries(entries).map(([key, entry]) => ({ key, shape: shapeOf(entry) })),
  };
  shapes.set(outer, shape);
  return shape;
}

/**
 * Warns wherever a value departs from its schema. It gives one warning for all of a map's missing fields, and stops at
 * a list's first bad member. Valibot's own parse would report each missing field of each record, which is millions of
 * issues in a large spec.
 */
export function conforms(schema: Nested, value: Json, place: Place, settings: SlipSettings): void {
  if (!settings.unheard) fits(shapeOf(schema), value, place, settings);
}

function fits(shape: Shape, value: Json, place: Place, settings: SlipSettings): boolean {
  const { schema, item, members } = shape;
  if (item && Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) if (!fits(item, value[at] ?? null, [place, at], settings)) return false;
    return true;
  }
  if (members && isMap(value)) {
    let allFit = true;
    let missing = "";
    let unseen = 0;
    for (const _ in value) unseen++;
    for (const { key, shape } of members) {
      const member = unseen > 0 ? value[key] : undefined;
      if (member !== undefined) {
        unseen--;
        if (shape.takesText && typeof member === "string") continue;
        allFit = fits(shape, member, [place, key], settings) && allFit;
      } else if (shape.wrapper !== "optional") missing += missing ? `, ${key}` : key;
    }
    if (unseen > 0) settings.checkSlips();
    if (missing) settings.warn(pathOf(place), `has no ${missing}. Add what is missing.`);
    return allFit && !missing;
  }
  if (value === null ? shape.wrapper === "nullable" : typeof value !== "object" && v.is(schema, value)) return true;
  const unfilled = placeholder(value);
  settings.warn(
    pathOf(place),
    unfilled === undefined
      ? `should be ${EXPECTED[schema.type] ?? schema.expects.slice(1, -1).replaceAll("|", "or")}, not ${quote(value)}.`
      : `is the placeholder ${quote(unfilled)}. Fill it in.`,
  );
  return false;
}

function pathOf(place: Place): Path {
  return typeof place === "object" ? place.flatMap(pathOf) : [place];
}
