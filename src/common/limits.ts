import { HoldpointError } from "./error.ts";
import { isObject, type Json, type JsonObject } from "./json.ts";
import { invalid, located } from "./messages.ts";

export const MAX_BYTES = 4 * 1024 * 1024;
export const MAX_DEPTH = 32;
export const MAX_OPTIONS = 10_000;
export const MAX_WIDTH = 1000;

interface Walk {
  readonly noun: string;
  /** How text is measured. */
  readonly measure: (text: string) => number;
  size: number;
}

type Key = string | number;

/** An object that is being visited, linked to the one that holds it. An error works out its path from this. */
interface Place {
  readonly object: object;
  readonly key: Key;
  readonly parent: Place | undefined;
  readonly depth: number;
}

/**
 * Converts a value to JSON, and throws as soon as it is too large or too deep. Parts that are already JSON are not
 * copied. The size is that of the JSON text in UTF-8, without escapes, so a value that is referred to twice counts
 * twice.
 */
export function toJson(value: unknown, noun: string): Json | undefined {
  const walk: Walk = { noun, measure: units, size: 0 };
  const json = visit(value, walk);
  // A UTF-16 unit takes at most three bytes, so most values need no encoding.
  if (walk.size * 3 > MAX_BYTES) {
    const encoder = new TextEncoder();
    const measure = (text: string): number =>
      /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
    visit(json, { noun, measure, size: 0 });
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

function visit(value: unknown, walk: Walk, parent?: Place, key: Key = ""): Json | undefined {
  if (typeof value === "string") {
    count(walk, walk.measure(value) + 2);
    return value;
  }
  if (typeof value === "object" && value !== null) {
    return visitObject({ object: value, key, parent, depth: parent ? parent.depth + 1 : 1 }, walk);
  }
  count(walk, 1);
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "bigint") return visit(String(value), walk);
  return typeof value === "boolean" || value === null ? value : undefined;
}

function visitObject(place: Place, walk: Walk): Json | undefined {
  if (place.depth > MAX_DEPTH) throw tooDeep(place, walk);
  const source = plain(place);
  if (Array.isArray(source)) return visitList(source, walk, place);
  return isObject(source) ? visitMap(source, walk, place) : visit(source, walk);
}

function visitList(list: readonly Json[], walk: Walk, place: Place): Json {
  let copy: Json[] | undefined;
  count(walk, list.length + 2);
  for (let index = 0; index < list.length; index++) {
    const member = visit(list[index], walk, place, index) ?? null;
    if (member === list[index]) continue;
    copy ??= [...list];
    copy[index] = member;
  }
  return copy ?? list;
}

function visitMap(map: JsonObject, walk: Walk, place: Place): Json {
  let copy: Record<string, Json | undefined> | undefined;
  count(walk, 2);
  for (const key in map) {
    const before = map[key];
    count(walk, walk.measure(key) + 4);
    const member = visit(before, walk, place, key);
    if (member === before) continue;
    copy ??= { ...map };
    copy[key] = member;
  }
  return copy ?? map;
}

/**
 * Converts a Map, Set, Error, RegExp or class instance to plain data. `JSON.stringify` would turn most of them into
 * `{}`, and the person would not see their content.
 */
function plain(place: Place): unknown {
  const { object } = place;
  const prototype: unknown = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === Array.prototype) return object;
  if ("toJSON" in object && typeof object.toJSON === "function") return object.toJSON();
  if (object instanceof Map) return Object.fromEntries(object);
  if (object instanceof Set) return [...object];
  if (object instanceof Error) return String(object);
  if (!(object instanceof RegExp)) return Array.isArray(object) ? object : { ...object };
  if (/[ims]/.test(object.flags))
    throw invalid(pathOf(place), "cannot have the flags i, m or s. Write it without them.");
  return object.source;
}

/** The places from the top of the value down to this one. */
function chainTo(place: Place | undefined): Place[] {
  return place ? [...chainTo(place.parent), place] : [];
}

function pathOf(place: Place): Key[] {
  return chainTo(place)
    .slice(1)
    .map(({ key }) => key);
}

function tooDeep(place: Place, { noun }: Walk): HoldpointError {
  const chain = chainTo(place.parent);
  const cycle = chain.find(({ object }, index) => chain.findIndex((other) => other.object === object) < index);
  if (cycle) return invalid(pathOf(cycle), `refers back to itself. Remove the cycle from the ${noun}.`);
  const path = pathOf(place).slice(0, 3);
  const message = `is nested more than ${MAX_DEPTH} deep. Flatten the ${noun}.`;
  return new HoldpointError("limit", located(path, message), { path });
}
