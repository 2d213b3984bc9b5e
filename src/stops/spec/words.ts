import type { Json } from "../../common/json.ts";
import { isObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { dataWording } from "../../locales/data.ts";
import { menuWording } from "../../locales/menu.ts";

const SNAKE_CASE = /^[a-z][a-z\d]*(?:_[a-z\d]+)*$/;
const ACRONYMS = /\b(?:api|ci|ems|hmw|http|id|loc|mcp|prd|qa|sql|url)\b/g;
const LONGEST_LABEL = 40;
const REMEMBERED_LABELS = 500;
const INLINE_LIST_LENGTH = 48;

const labels: Record<Locale, Map<string, string>> = { en: new Map(), fr: new Map() };

/** `files_impacted` gives "Files impacted". Any other key, such as a path or `NODE_ENV`, stays as written. */
export function labelOf(key: string, locale: Locale): string {
  const known = labels[locale];
  let label = known.get(key);
  if (label !== undefined) return label;
  const words = dataWording[locale];
  if (key.length > LONGEST_LABEL || !SNAKE_CASE.test(key)) return key || words.blank;
  label = Object.hasOwn(words.labels, key) ? (words.labels[key] as string) : sentence(key);
  if (known.size < REMEMBERED_LABELS) known.set(key, label);
  return label;
}

function sentence(key: string): string {
  const spaced = key.replaceAll("_", " ").replace(ACRONYMS, (word) => word.toUpperCase());
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** An unfilled `{x}`, which YAML reads as `{ x: null }`, as its author wrote it. */
export function placeholder(value: Json | undefined): string | undefined {
  if (!isObject(value)) return undefined;
  let name: string | undefined;
  for (const key in value) {
    if (value[key] === undefined) continue;
    if (name !== undefined || value[key] !== null) return undefined;
    name = key;
  }
  return name === undefined ? undefined : `{${name}}`;
}

/** The `...` with which an author ends a list that goes on. */
export function isEllipsis(text: string | undefined): boolean {
  return text === "..." || text === "…" || text === "{...}";
}

function isFilled(text: string): boolean {
  const first = text.charCodeAt(0);
  return (first > 0x20 && first < 0x7f) || text.trim() !== "";
}

/** A scalar or a placeholder as text. Undefined for a blank, a null, a list or a map. */
export function textOf(value: Json | undefined, locale: Locale): string | undefined {
  if (typeof value === "string") return isFilled(value) ? value : undefined;
  if (typeof value === "number") return String(value);
  if (typeof value === "boolean") return menuWording[locale][value ? "yes" : "no"];
  return placeholder(value);
}

/**
 * A value as one line of text, if it needs no block of its own. Unlike `textOf`, this covers a null, a blank and a
 * short list.
 */
export function inline(value: Json | undefined, locale: Locale): string | undefined {
  const text = textOf(value, locale);
  if (text !== undefined) return text;
  if (typeof value === "string") return dataWording[locale].blank;
  if (isEmpty(value)) return dataWording[locale].none;
  if (!Array.isArray(value)) return undefined;
  let joined = "";
  for (const member of value) {
    const word = textOf(member, locale);
    // With a comma inside a member, nobody could tell where it ends.
    if (word === undefined || joined.length + word.length > INLINE_LIST_LENGTH || /[,\n]/.test(word)) return undefined;
    joined += joined ? `, ${word}` : word;
  }
  return joined;
}

export function isEmpty(value: Json | undefined): boolean {
  if (!isObject(value)) return !(value as readonly Json[] | null | undefined)?.length;
  for (const key in value) if (value[key] !== undefined) return false;
  return true;
}
