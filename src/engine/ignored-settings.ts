import { isObject, type JsonObject } from "../common/json.ts";
import type { Path } from "../common/messages.ts";
import { invalid } from "../common/messages.ts";
import { KINDS } from "../stops/table.ts";

/** What other prompt libraries call a limit, a default or a secret. */
const SETTING = /^(min|max|multi|regex|default|initial)|^(secret|password|sensitive|masked|mask|hidden)$/;

/**
 * Refuses what a caller counts on and would not get. Code is dropped on the way to JSON, and an unknown field is only
 * shown, so a MUST would pass without its check, or a password be journaled.
 */
export function refuseIgnoredSettings(written: unknown, { type, tier, kind }: JsonObject): void {
  if (type != null) return;
  refuseCode(written, []);
  if (tier != null) return;
  const { entries } = KINDS[kind as keyof typeof KINDS].schema;
  for (const key of Object.keys(written as object)) {
    const value = (written as JsonObject)[key];
    if (key === "fields" && Array.isArray(value)) {
      for (const [index, field] of value.entries()) refuseCode(field, [key, index]);
    }
    if (value == null || value === false || key in entries || !SETTING.test(key)) continue;
    throw invalid([key], `has no effect on a ${kind}. Its fields are ${Object.keys(entries).join(", ")}.`);
  }
}

function refuseCode(map: unknown, path: Path): void {
  if (!isObject(map)) return;
  for (const key of Object.keys(map)) {
    const value = map[key];
    if (typeof value !== "function" && !(typeof value === "object" && value && "~standard" in value)) continue;
    throw invalid(
      [...path, key],
      "would never run. Code goes in ctx.must({ check }), ctx.stop(spec, { check }) or a freeText's validate.",
    );
  }
}
