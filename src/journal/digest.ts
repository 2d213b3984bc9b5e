import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Json } from "../common/json.ts";
import type { Journal } from "./journal.ts";

/** The SHA-256 of a text's UTF-8, in hexadecimal. */
type Hash = (text: string) => string;

/** A store that has its platform's own SHA-256 lends it to the stops on its journals, as it is twice as fast. */
export const nativeHashes = new WeakMap<Journal, Hash>();

const encoder = new TextEncoder();
const MAY_NEED_ESCAPE = /[^ !#-[\]-\ud7ff]/;
const NOTHING: readonly never[] = [];

/**
 * SHA-256 of the value as canonical JSON: no spaces, keys sorted by UTF-16 code unit, and the members at the dotted
 * `omit` paths left out. This is part of the journal format: a change here would ask every stored stop again.
 */
export function digestOf(value: Json | undefined, omit: readonly string[] = [], hash: Hash = portableHash): string {
  const omitted = omit.map((path) => path.split("."));
  return hash(canonical(value ?? null, omitted));
}

/** The SHA-256 of a text's UTF-8, in hexadecimal, on any platform. */
export function portableHash(text: string): string {
  return bytesToHex(sha256(encoder.encode(text)));
}

function canonical(value: Json, omitted: readonly (readonly string[])[] = NOTHING): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  if (isList && omitted.length === 0) {
    // Only maps need sorting, and writing a long list member by member would make a string for each.
    if (value.every(isScalar)) return JSON.stringify(value);
    return `[${value.map((member) => canonical(member, omitted)).join()}]`;
  }
  const rests = omitted.length > 0 ? byFirstKey(omitted) : undefined;
  let members = "";
  for (const key of isList ? Object.keys(value) : Object.keys(value).sort()) {
    const member = (value as Record<string, Json | undefined>)[key];
    const below = rests?.get(key);
    if (member === undefined || below?.some((path) => path.length === 0)) continue;
    members += `${members && ","}${isList ? "" : `${quoted(key)}:`}${canonical(member, below)}`;
  }
  return isList ? `[${members}]` : `{${members}}`;
}

/** Most text needs no escape, and finding that out is quicker than `JSON.stringify`. */
function quoted(text: string): string {
  return MAY_NEED_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

function isScalar(value: Json): boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** The rest of each path, by its first key. */
function byFirstKey(paths: readonly (readonly string[])[]): Map<string | undefined, string[][]> {
  const rests = new Map<string | undefined, string[][]>();
  for (const [first, ...rest] of paths) {
    if (!rests.has(first)) rests.set(first, []);
    rests.get(first)?.push(rest);
  }
  return rests;
}
