import * as v from "valibot";
import { isObject, type JsonObject } from "./json.ts";
import type { Path } from "./messages.ts";

/** An unknown key that is one typing mistake away from a known key which its map lacks. */
export interface Slip {
  /** The path of the map. */
  readonly parent: Path;
  readonly written: string;
  readonly meant: string;
}

type Entries = Readonly<Record<string, Nested>>;

/** The parts of a valibot schema that hold other schemas, or the values that it lists. */
export interface Nested extends v.GenericSchema {
  readonly entries?: Entries;
  /** `entries`, and those that `alsoReads` added. */
  readonly known?: Entries;
  readonly item?: Nested;
  readonly wrapped?: Nested;
  readonly getter?: (value: unknown) => Nested;
  readonly options?: readonly unknown[];
  /** The key that tells the options of a variant apart. */
  readonly key?: string;
  readonly literal?: unknown;
}

/**
 * Declares keys that are read although the schema does not document them, so that slips of them are found too. The
 * entry `"*"` describes the value of any other key. Validation, types and the published JSON Schema do not change.
 */
export function alsoReads<Schema extends Nested>(schema: Schema, more: Entries): Schema {
  const known: Record<string, Nested> = { ...schema.entries, ...schema.known };
  for (const [name, entry] of Object.entries(more)) known[name] = v.optional(entry);
  return { ...schema, known };
}

/** Every slip in a value, at any depth that its schema describes. */
export function findSlips(schema: Nested, value: unknown): Slip[] {
  const slips: Slip[] = [];
  search(planOf(schema), value, [], slips);
  return slips;
}

/** The key of the map that is a slip of a required key, if there is one. */
export function slipOf(required: string, map: unknown): string | undefined {
  if (!isObject(map) || map[required] !== undefined) return undefined;
  const meant = letters(required);
  return Object.keys(map).find((key) => map[key] != null && isSlip(letters(key), meant, true));
}

function search({ keys, item, choose }: Plan, value: unknown, path: (string | number)[], slips: Slip[]): void {
  if (typeof value !== "object" || value === null) return;
  if (choose) for (const option of choose(value as JsonObject)) search(option, value, path, slips);
  if (Array.isArray(value)) {
    for (let at = 0; item && at < value.length; at++) {
      path.push(at);
      search(item, value[at], path, slips);
      path.pop();
    }
  } else if (keys) {
    for (const written in value) {
      const member = (value as JsonObject)[written];
      // YAML reads an unfilled `{x}` as `{ x: null }`, and that `x` is not meant as a key.
      if (member == null) continue;
      const known = keys.get(written);
      const meant = known ? undefined : meantKey(written, keys, value as JsonObject);
      if (meant) slips.push({ parent: [...path], written, meant });
      const inner = typeof member === "object" && (known ?? keys.get("*"));
      if (!inner) continue;
      path.push(written);
      search(inner.plan, member, path, slips);
      path.pop();
    }
  }
}

type KnownKeys = ReadonlyMap<string, { readonly plan: Plan; readonly letters: string; readonly required: boolean }>;

/** What `search` needs of a schema. It is worked out once for each schema. */
interface Plan {
  readonly keys: KnownKeys | undefined;
  readonly item: Plan | undefined;
  /** For a union, a variant or a recursive schema: the plans that apply to this value. */
  readonly choose: ((value: JsonObject) => readonly Plan[]) | undefined;
}

const plans = new WeakMap<Nested, Plan>();

function planOf(schema: Nested): Plan {
  const { wrapped, known = schema.entries, item } = schema;
  if (wrapped) return planOf(wrapped);
  let plan = plans.get(schema);
  if (plan) return plan;
  const keys = Object.entries(known ?? {}).map(([name, entry]) => {
    const required = entry.type !== "optional" && entry.type !== "nullish";
    return [name, { plan: planOf(entry), letters: letters(name), required }] as const;
  });
  plan = { keys: known && new Map(keys), item: item && planOf(item), choose: chooserOf(schema) };
  plans.set(schema, plan);
  return plan;
}

function chooserOf({ type, getter, options, key }: Nested): Plan["choose"] {
  if (getter) return (value) => [planOf(getter(value))];
  if (type !== "union" && type !== "variant") return undefined;
  return (value) =>
    (options as Nested[]).filter(({ entries }) => !key || entries?.[key]?.literal === value[key]).map(planOf);
}

function meantKey(written: string, keys: KnownKeys, map: JsonObject): string | undefined {
  const typed = letters(written);
  for (const [name, key] of keys) {
    if (name !== "*" && isSlip(typed, key.letters, key.required) && map[name] === undefined) return name;
  }
  return undefined;
}

/** A key without its case and separators, so that `maxOptions` and `max_options` are equal. */
function letters(key: string): string {
  return key.replace(/[\s_-]/g, "").toLowerCase();
}

/**
 * Whether the two differ by at most one letter added, dropped or changed, or by two neighbours swapped.
 * Short words are often one letter from another word (`task` and `ask`, `test` and `text`). So unless the key is
 * required, in which case its absence is reported anyway, fewer mistakes count for a key of up to four letters.
 */
function isSlip(typed: string, meant: string, required: boolean): boolean {
  const added = typed.length - meant.length;
  if (Math.abs(added) > 1) return false;
  if (typed === meant) return true;
  // Callers use `content` as a key of their own, and both are ordinary words.
  if (typed === "content" && meant === "context") return false;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  const sameAfter = (inTyped: number, inMeant: number) => typed.slice(at + inTyped) === meant.slice(at + inMeant);
  const anyMistake = required || meant.length > 4;
  if (added === 0) {
    const swapped = typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && sameAfter(2, 2);
    return swapped || (anyMistake && sameAfter(1, 1));
  }
  const doubled = added > 0 && typed[at] === typed[at - 1];
  return (anyMistake || doubled || (meant.length === 4 && at > 0)) && (added > 0 ? sameAfter(1, 0) : sameAfter(0, 1));
}
