import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isObject, type Json } from "../common/json.ts";

/**
 * SHA-256 of the value as canonical JSON: no spaces, keys sorted by UTF-16 code unit, and the members at the dotted
 * `omit` paths left out. This is part of the journal format: a change here would ask every stored stop again.
 */
export function digestOf(value: Json | undefined, omit: readonly string[] = []): string {
  const omitted = omit.map((path) => path.split("."));
  return bytesToHex(sha256(utf8ToBytes(canonical(value ?? null, omitted))));
}

function canonical(value: Json, omitted: readonly (readonly string[])[]): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value) && omitted.length === 0)
    return `[${value.map((member) => canonical(member, omitted)).join()}]`;
  const members: string[] = [];
  const rests = new Map<string | undefined, string[][]>();
  for (const [first, ...rest] of omitted) {
    if (!rests.has(first)) rests.set(first, []);
    rests.get(first)?.push(rest);
  }
  for (const key of isObject(value) ? Object.keys(value).sort() : Object.keys(value)) {
    const member = (value as Record<string, Json | undefined>)[key];
    const below = rests.get(key) ?? [];
    if (member === undefined || below.some((path) => path.length === 0)) continue;
    members.push((isObject(value) ? `${JSON.stringify(key)}:` : "") + canonical(member, below));
  }
  return isObject(value) ? `{${members.join()}}` : `[${members.join()}]`;
}
