import * as v from "valibot";
import { invalid, type Path, quote } from "./messages.ts";
import { findSlips, type Slip, slipOf } from "./slips.ts";

/** A sentence to end a message about an unknown key. Empty if nothing was found. */
export function didYouMean(meant: string | undefined): string {
  return meant === undefined ? "" : ` Did you mean ${quote(meant)}?`;
}

/** A sentence to end a message about a required key that the map lacks. Empty if the map has no slip of it. */
export function slipHint(required: string, map: unknown): string {
  const written = slipOf(required, map);
  return written === undefined ? "" : ` Did you mean ${quote(required)} where it says ${quote(written)}?`;
}

const PLAIN_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  Array: "a list",
  Object: "a map",
};

function explain(issue: v.BaseIssue<unknown>): string {
  if (issue.input === undefined) return "is missing. Add it.";
  const expected = issue.expected?.replace(/^\((.*)\)$/, "$1").split(" | ");
  return `must be ${expected?.map((name) => PLAIN_NAMES[name] ?? name).join(" or ")}, not ${quote(issue.input)}.`;
}

/** The value as the schema reads it, or our error for its first issue. Give each action a message of its own. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  path: Path = [],
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true, message: explain });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = (issue.path ?? []).map(({ key }) => key as string | number);
  throw invalid([...path, ...place], issue.message + hintFor(issue, place, findSlips(schema, value)));
}

/** Names the slip that caused an issue: a key is missing, a key is not allowed, or a map fits no option of a union. */
function hintFor(issue: v.BaseIssue<unknown>, place: Path, slips: readonly Slip[]): string {
  const last = issue.path?.at(-1);
  if (last && issue.input === undefined) return slipHint(String(last.key), last.input);
  const isPlace = (path: Path) => path.length === place.length && path.every((key, at) => key === place[at]);
  const inside = slips.find(({ parent }) => isPlace(parent));
  if (inside && issue.type === "union") return slipHint(inside.meant, issue.input);
  return didYouMean(slips.find(({ parent, written }) => isPlace([...parent, written]))?.meant);
}
