import { sha256 } from "@noble/hashes/sha2.js";
import type { Json } from "../common/json.ts";

const encoder = new TextEncoder();
/** Most texts are short, and finding new memory for their bytes would take longer than hashing them. */
const scratch = new Uint8Array(4096);

/**
 * SHA-256 of the value as canonical JSON: no spaces, keys sorted by UTF-16 code unit, and the members at the dotted
 * `omit` paths left out. This is part of the journal format: a change here would ask every stored stop again.
 */
export function digestOf(value: Json | undefined, omit: readonly string[] = []): string {
  const omitted = omit.map((path) => path.split("."));
  return hexOf(sha256(bytesOf(canonical(value ?? null, omitted))));
}

const DIGITS = encoder.encode("0123456789abcdef");

/** Twice as fast as the library's own, which joins a string for each byte. */
function hexOf(bytes: Uint8Array): string {
  const codes: number[] = [];
  for (const byte of bytes) codes.push(DIGITS[byte >> 4] as number, DIGITS[byte & 15] as number);
  return String.fromCharCode(...codes);
}

function bytesOf(text: string): Uint8Array {
  const { read, written } = encoder.encodeInto(text, scratch);
  return read === text.length ? scratch.subarray(0, written) : encoder.encode(text);
}

function canonical(value: Json, omitted: readonly (readonly string[])[]): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  if (isList && omitted.length === 0) return `[${value.map((member) => canonical(member, omitted)).join()}]`;
  const rests = omitted.length > 0 ? byFirstKey(omitted) : undefined;
  let members = "";
  for (const key of isList ? Object.keys(value) : Object.keys(value).sort()) {
    const member = (value as Record<string, Json | undefined>)[key];
    const below = rests?.get(key) ?? [];
    if (member === undefined || below.some((path) => path.length === 0)) continue;
    members += `${members && ","}${isList ? "" : `${JSON.stringify(key)}:`}${canonical(member, below)}`;
  }
  return isList ? `[${members}]` : `{${members}}`;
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
