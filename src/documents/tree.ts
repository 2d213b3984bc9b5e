import type { Pair, ParsedNode } from "yaml";
import type { HoldpointError } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import { fault, type Source } from "./source.ts";

export type Scalar = string | number | boolean | null;

export type Data = Scalar | Data[] | { [key: string]: Data };

export type Members = ReadonlyMap<string, Tree>;

/** A value and its place in the text. Maps are `Map`s, since an object would reorder keys that look like integers. */
export interface Tree {
  readonly value: Scalar | readonly Tree[] | Members;
  /** A YAML scalar as it was typed, so that `007` is not `7`. */
  readonly text?: string | undefined;
  /** Where it starts or, in a map, where its key does. */
  readonly offset: number;
  /** The YAML nodes that an edit needs. An alias has no `node`, and a member that was merged in has neither. */
  readonly node?: ParsedNode | null | undefined;
  readonly pair?: Pair<ParsedNode, ParsedNode | null> | undefined;
}

/** Drops case and separators, so that `In Progress`, `in-progress` and `IN_PROGRESS` compare equal. */
export function normalized(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, "");
}

export function membersOf(tree: Tree | undefined): Members | undefined {
  return tree?.value instanceof Map ? tree.value : undefined;
}

/** A key as the file spells it. */
export function spelling(tree: Tree | undefined, key: string): string {
  const members = membersOf(tree);
  if (!members || members.has(key)) return key;
  return [...members.keys()].find((each) => normalized(each) === normalized(key)) ?? key;
}

/** A map's member, however its key is cased or separated. Undefined if it is missing or blank. */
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

export function repeatedKey(source: Source, offset: number, key: string): HoldpointError {
  return fault(source, offset, `repeats the key ${quote(key)}. Keep one of the two.`);
}

export function tooDeep(limit: number): string {
  return `is nested over the limit of ${limit} deep. Flatten it.`;
}
