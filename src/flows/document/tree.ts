import type { Pair, ParsedNode } from "yaml";

export type Scalar = string | number | boolean | null;

export type Data = Scalar | Data[] | { [key: string]: Data };

export type Members = ReadonlyMap<string, Tree>;

/** A value with its aliases and merges worked out. A Map keeps the order of keys that look like integers. */
export interface Tree {
  readonly value: Scalar | readonly Tree[] | Members;
  /** A scalar as it was typed, so that `007` is not `7`. */
  readonly text?: string | undefined;
  readonly offset: number;
  /** Where it is written. A value that was merged in, or lies behind an alias, has no place of its own. */
  readonly node?: ParsedNode | null | undefined;
  readonly pair?: Pair<ParsedNode, ParsedNode | null> | undefined;
}

/** `In Progress`, `in-progress` and `IN_PROGRESS` are one word. */
export function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, "");
}

export function membersOf(tree: Tree | undefined): Members | undefined {
  return tree?.value instanceof Map ? tree.value : undefined;
}

/** A key as the file spells it. */
export function spelling(tree: Tree | undefined, key: string): string {
  const members = membersOf(tree);
  if (!members || members.has(key)) return key;
  return [...members.keys()].find((each) => fold(each) === fold(key)) ?? key;
}

/** Undefined if it is missing or blank. */
export function member(tree: Tree | undefined, key: string): Tree | undefined {
  const found = membersOf(tree)?.get(spelling(tree, key));
  return found && !isBlank(found) ? found : undefined;
}

export function isBlank({ value }: Tree): boolean {
  return value === null || (typeof value === "string" && value.trim() === "");
}

export function textOf(tree: Tree | undefined): string | undefined {
  return tree?.text?.trim();
}

export function dataOf({ value }: Tree): Data {
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([key, each]) => [key, dataOf(each)]));
  return Array.isArray(value) ? value.map(dataOf) : (value as Scalar);
}
