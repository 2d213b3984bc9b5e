import { isObject, type Json } from "../common/json.ts";
import { MAX_DEPTH } from "../common/limits.ts";
import { digestOf } from "../journal/digest.ts";
import { isPlain, literal, NOT_JSON } from "../stops/calls/literal.ts";
import type { Call } from "../stops/spec/call.ts";
import { diffOf } from "../stops/spec/diff.ts";
import type { ToolCall } from "./call.ts";
import type { Held } from "./policy.ts";

/** The spec that a person decides on. It holds the whole call, so a change to the call makes another request. */
export function specFor({ check, view, judged, ...held }: Held, call: ToolCall, key: string): Record<string, unknown> {
  const own = view?.(call.input, call).map((block) => ("before" in block ? diffOf(block.before, block.after) : block));
  return { ...held, key, call: callData(call), blocks: own ? [...own, ...(held.blocks ?? [])] : held.blocks };
}

/** A call as JSON. An argument that JSON would change or drop is written out as text, so that no two look alike. */
export function callData({ name: tool, input, cwd }: ToolCall): Call {
  const written = (value: unknown): Json => (isJson(value, 3) ? value : { [NOT_JSON]: literal(value, 1) });
  if (input === undefined || isJson(input, 2)) return { tool, input, cwd };
  if (!isPlain(input) || NOT_JSON in input) return { tool, input: written(input), cwd };
  const members = Object.entries(input).filter(([, value]) => value !== undefined);
  return { tool, input: Object.fromEntries(members.map(([name, value]) => [name, written(value)])), cwd };
}

/** Equal only for calls to the same tool with the same arguments. */
export function callDigest(name: string, input: unknown): string {
  return digestOf(callData({ id: "", name, input }));
}

/** Whether a person could edit this call's arguments as JSON without losing any. */
export function isEditable({ input }: ToolCall): boolean {
  return isObject(input) && isJson(input, 2);
}

/** `depth` is how deep in its spec the value stands. */
function isJson(value: unknown, depth: number): value is Json {
  if (typeof value !== "object" || value === null) {
    return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  }
  if (depth >= MAX_DEPTH) return false;
  if (Array.isArray(value)) return !value.includes(undefined) && value.every((member) => isJson(member, depth + 1));
  return (
    isPlain(value) &&
    !(NOT_JSON in value) &&
    Object.values(value).every((member) => member === undefined || isJson(member, depth + 1))
  );
}
