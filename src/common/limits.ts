import { HoldpointError } from "./error.ts";
import type { Json, JsonObject } from "./json.ts";
import { invalid, located } from "./messages.ts";

export const MAX_BYTES = 4 * 1024 * 1024;
export const MAX_DEPTH = 32;
export const MAX_OPTIONS = 10_000;
export const MAX_WIDTH = 1000;

interface Walk {
  readonly noun: string;
  readonly path: (string | number)[];
  readonly parents: object[];
  /** How text is measured. */
  readonly measure: (text: string) => number;
  size: number;
}

/**
 * Converts a value to JSON, and throws as soon as it is too large or too deep. Parts that are already JSON are not
 * copied. The size is that of the JSON text in UTF-8, without escapes, so a value that is referred to twice counts
 * twice.
 */
export function toJson(value: unknown, noun: string): Json | undefined {
  const walk: Walk = { noun, path: [], parents: [], measure: units, size: 0 };
  const json = visit(value, walk);
  // A UTF-16 unit takes at most three bytes, so most values need no encoding.
  if (walk.size * 3 > MAX_BYTES) {
    const encoder = new TextEncoder();
    const measure = (text: string): number =>
      /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
    visit(json, { ...walk, measure, size: 0 });
  }
  return json;
}

function units(text: string): number {
  return text.length;
}

function count(walk: Walk, size: number): void {
  walk.size += size;
  if (walk.size <= MAX_BYTES) return;
  throw new HoldpointError("limit", `The ${walk.noun} is larger than 4 MiB. Shorten it, or name a file for the rest.`);
}

function visit(value: unknown, walk: Walk): Json | undefined {
  if (typeof value === "string") {
    count(walk, walk.measure(value) + 2);
    return value;
  }
  if (typeof value === "object" && value !== null) return visitObject(value, walk);
  count(walk, 1);
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "bigint") return visit(String(value), walk);
  return typeof value === "boolean" || value === null ? value : undefined;
}

function visitObject(object: object, walk: Walk): Json | undefined {
  const { parents } = walk;
  if (parents.length >= MAX_DEPTH) throw tooDeep(walk);
  parents.push(object);
  const source = plain(object, walk);
  let json: Json | undefined;
  if (Array.isArray(source)) json = visitList(source, walk);
  else
    json = typeof source === "object" && source !== null ? visitMap(source as JsonObject, walk) : visit(source, walk);
  parents.pop();
  return json;
}

function visitList(list: readonly Json[], walk: Walk): Json {
  let copy: Json[] | undefined;
  count(walk, list.length + 2);
  for (let index = 0; index < list.length; index++) {
    const member = visitMember(list[index], index, walk) ?? null;
    if (member === list[index]) continue;
    copy ??= [...list];
    copy[index] = member;
  }
  return copy ?? list;
}

function visitMap(map: JsonObject, walk: Walk): Json {
  let copy: Record<string, Json | undefined> | undefined;
  count(walk, 2);
  for (const key in map) {
    const before = map[key];
    count(walk, walk.measure(key) + 4);
    const member = visitMember(before, key, walk);
    if (member === before) continue;
    copy ??= { ...map };
    copy[key] = member;
  }
  return copy ?? map;
}

function visitMember(value: unknown, key: string | number, walk: Walk): Json | undefined {
  if (typeof value !== "object") return visit(value, walk);
  walk.path.push(key);
  const json = visit(value, walk);
  walk.path.pop();
  return json;
}

/**
 * Converts a Map, Set, Error, RegExp or class instance to plain data. `JSON.stringify` would turn most of them into
 * `{}`, and the person would not see their content.
 */
function plain(object: object, { path }: Walk): unknown {
  const prototype: unknown = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === Array.prototype) return object;
  if ("toJSON" in object && typeof object.toJSON === "function") return object.toJSON();
  if (object instanceof Map) return Object.fromEntries(object);
  if (object instanceof Set) return [...object];
  if (object instanceof Error) return String(object);
  if (!(object instanceof RegExp)) return Array.isArray(object) ? object : { ...object };
  if (/[ims]/.test(object.flags)) throw invalid([...path], "cannot have the flags i, m or s. Write it without them.");
  return object.source;
}

function tooDeep({ noun, path, parents }: Walk): HoldpointError {
  const cycle = parents.findIndex((parent, index) => parents.indexOf(parent) < index);
  if (cycle >= 0) return invalid(path.slice(0, cycle), `refers back to itself. Remove the cycle from the ${noun}.`);
  const place = path.slice(0, 3);
  const message = `is nested more than ${MAX_DEPTH} deep. Flatten the ${noun}.`;
  return new HoldpointError("limit", located(place, message), { path: place });
}
