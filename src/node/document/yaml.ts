import { type AliasEvent, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import type { ErrorCode } from "../../error.ts";
import { isObject, type Json } from "../../json.ts";
import { quote } from "../../spec/issues.ts";
import { MAX_BYTES } from "../../spec/limits.ts";
import { eventsOf } from "./events.ts";
import { offsetOf } from "./locate.ts";
import { scalarOf } from "./scalar.ts";
import { fault, lineFinder, type Source } from "./source.ts";

type NodeEvent = Extract<Event, { anchorStart: number }>;

/** YAML as JSON data: no dates, bytes or sets, no cycles, and no more than the size limit once aliases are expanded. */
export function parseYaml(source: Source, isJson = false): Json {
  const { name, text } = source;
  const events = eventsOf(source);
  /** An anchor has no entry of its own until its value is complete. */
  const anchors = new Map<string, { value: Json; size: number } | undefined>();
  let next = 0;
  let size = 0;

  function refuse(event: Event | undefined, message: string, code?: ErrorCode): never {
    const offset = offsetOf(event);
    throw fault(name, offset < 0 ? undefined : lineFinder(text)(offset), message, code);
  }

  function node(isKey = false): Json {
    const event = events[next++] as NodeEvent;
    const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return alias(event, anchor as string);
    const tag = event.tagStart < 0 ? "" : text.slice(event.tagStart, event.tagEnd);
    if (tag && !/^!!(?:str|int|float|bool|null|map|seq|set|omap|pairs|binary|timestamp)$/.test(tag)) {
      refuse(event, `YAML reads ${quote(tag)} as a tag. Put quotes around the value.`);
    }
    if (anchor) anchors.set(anchor, undefined);
    const before = size++;
    let value: Json;
    if (event.type === EVENT_ID.SCALAR) value = scalar(event, tag, isKey);
    else value = event.type === EVENT_ID.SEQUENCE ? list() : map();
    if (anchor) anchors.set(anchor, { value, size: size - before });
    return value;
  }

  function alias(event: AliasEvent, anchor: string): Json {
    const target = anchors.get(anchor);
    const written = quote(`*${anchor}`);
    if (!anchors.has(anchor))
      refuse(event, `YAML reads ${written} as an alias. Define it above, or put quotes around the value.`);
    if (!target) refuse(event, `the alias ${written} is inside its own value. Remove the cycle.`, "limit");
    size += target.size;
    if (size > MAX_BYTES) refuse(event, "aliases expand it past the limit of 4 MiB. Use fewer.", "limit");
    return target.value;
  }

  function scalar(event: ScalarEvent, tag: string, isKey: boolean): Json {
    const written = getScalarValue(text, event);
    size += written.length;
    if (tag) return /int|float|bool|null/.test(tag) ? scalarOf(written, true) : written;
    if (event.style !== SCALAR_STYLE.PLAIN || isKey) return written;
    return scalarOf(written, isJson);
  }

  function list(): Json {
    const items: Json[] = [];
    while (events[next]?.type !== EVENT_ID.POP) items.push(node());
    next++;
    return items;
  }

  function map(): Json {
    const entries = new Map<string, Json | undefined>();
    const merged: Json[] = [];
    for (let event = events[next]; event?.type !== EVENT_ID.POP; event = events[next]) {
      const key = keyOf(node(true));
      if (entries.has(key)) refuse(event, `repeats the key ${quote(key)}. Keep one of the two.`);
      const value = node();
      const merges = key === "<<" && (event as ScalarEvent).style === SCALAR_STYLE.PLAIN;
      if (merges && [value].flat().every(isObject)) merged.push(value);
      else entries.set(key, value);
    }
    next++;
    for (const other of merged.flat()) {
      for (const [key, value] of Object.entries(other as object)) if (!entries.has(key)) entries.set(key, value);
    }
    if (entries.get("type") === "number" || entries.get("type") === "integer") readFigures(entries);
    return Object.fromEntries(entries);
  }

  let root: Json = null;
  while (next++ < events.length) {
    const event = events[next];
    const value = node();
    if (root !== null && value !== null) refuse(event, 'starts a second document. Keep one, with no "---" after it.');
    root ??= value;
    next++;
  }
  return root;
}

/** A form's field that says it is a number means `0.50` as one. */
function readFigures(field: Map<string, Json | undefined>): void {
  for (const key of ["min", "max", "default"]) {
    const value = field.get(key);
    if (typeof value === "string") field.set(key, scalarOf(value, true));
  }
}

/** A key is text. YAML reads the unfilled `{{name}}` as a map whose key is the map `{name}`. */
function keyOf(key: Json | undefined): string {
  if (Array.isArray(key)) return `[${key.map(keyOf).join(", ")}]`;
  if (!isObject(key)) return String(key);
  return `{${Object.entries(key)
    .map(([name, value]) => (value === null ? name : `${name}: ${keyOf(value)}`))
    .join(", ")}}`;
}
