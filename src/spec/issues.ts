import * as v from "valibot";
import { HoldpointError } from "../error.ts";
import type { Path, Settings } from "./settings.ts";
import { findSlips, type Slip, slipOf } from "./slips.ts";

const QUOTED_LENGTH = 60;

/** A user's value inside a message: on one line, short, and unable to act on a terminal. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? String(value);
  return printable(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text);
}

/**
 * Escapes control characters as `quote` does, but cuts nothing. For text that must be shown whole, such as a phrase or
 * a pattern.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** `ask.options[2].label: message` */
export function located(path: Path, message: string): string {
  const place = path
    .map((key, index) => {
      if (typeof key === "number" || !/^[\w-]{1,60}$/.test(key)) return `[${quote(key)}]`;
      return index === 0 ? key : `.${key}`;
    })
    .join("");
  return place ? `${place}: ${message}` : message;
}

export function invalid(path: Path, message: string): HoldpointError {
  return new HoldpointError("invalid", located(path, printable(message)), { path });
}

/** A sentence to end a message about an unknown key. Empty if nothing was found. */
export function didYouMean(meant: string | undefined): string {
  return meant === undefined ? "" : ` Did you mean ${quote(meant)}?`;
}

/** A sentence to end a message about a required key that the map lacks. Empty if the map has no slip of it. */
export function slipHint(required: string, map: unknown): string {
  const written = slipOf(required, map);
  return written === undefined ? "" : ` Did you mean ${quote(required)} where it says ${quote(written)}?`;
}

export function warnOfSlips(slips: readonly Slip[], { warn }: Settings): void {
  for (const { parent, written, meant } of slips) {
    warn([...parent, written], `is not a known field.${didYouMean(meant)}`);
  }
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
