import { isObject, type Json, type JsonObject } from "../common/json.ts";
import { invalid } from "../common/messages.ts";
import type { Person } from "../common/person.ts";
import { shownKeyOf } from "../common/shown-key.ts";
import { digestOf } from "../journal/digest.ts";
import { requirementsOf } from "../stops/checkpoints/must.ts";
import type { Check } from "../stops/checkpoints/spec.ts";
import { parseSpec, specJson } from "../stops/parse.ts";
import type { Validator } from "../stops/questions/spec.ts";
import type { Stop } from "../stops/spec/stop.ts";
import { refuseIgnoredSettings } from "./ignored-settings.ts";
import type { Session } from "./session.ts";

export interface StopOptions {
  /** For a MUST: a condition besides those that the spec requires. */
  readonly check?: Check | undefined;
  /** Stops asking and waiting, and leaves the request pending. */
  readonly signal?: AbortSignal | undefined;
}

/** How a stop ended well: what the caller asked for, and who answered. */
export interface Outcome<Value = unknown> extends Person {
  readonly value: Value;
  readonly timestamp: string;
}

/** A stop as a caller raised it: its identity, its parsed spec and the code that goes with it. */
export interface RaisedStop extends StopOptions {
  readonly id: string;
  readonly key: string | undefined;
  /** What is drawn in place of a key that holdpoint made up. */
  readonly shownKey: string | undefined;
  readonly digest: string;
  readonly spec: JsonObject;
  readonly stop: Stop;
  readonly validator: Validator | undefined;
  /** Whether its request takes the place of open ones that have its id and key, and other content. */
  readonly replaces: boolean;
  /** Answers that cover only the call that reads them, so that a later call asks again. */
  readonly singleUse?: readonly Json[];
  /** False once the journal shows that there is nothing left to ask. */
  readonly wanted?: () => boolean;
}

export function parseStop(session: Session, written: unknown, { check, signal }: StopOptions = {}): RaisedStop {
  session.nesting.refuse();
  const [data, validator] = withoutValidator(written);
  // A copy, so that what is asked and journaled cannot change while a person thinks.
  const json: JsonObject = JSON.parse(JSON.stringify(specJson(data)));
  // A tool call's key is the id that its provider gave it.
  const shownKey = shownKeyOf(written) ?? (session.isToolCall ? "" : undefined);
  const parsed = parseSpec(json, { ...session.parsing, shownKey });
  refuseIgnoredSettings(data, parsed.spec);
  const { id, key, volatile, stop } = parsed;
  const requires = stop.rules?.requires;
  if (check !== undefined && (!requires || typeof check !== "function")) {
    throw invalid(["check"], "must be a function, and only a MUST takes one.");
  }
  if (!check && requires?.includes("check")) {
    throw invalid(["requires"], "has check, but none was given. Pass `check` in code, or --check on the command line.");
  }

  const all = requires && requirementsOf({ requires: check ? [...requires, "check"] : requires });
  const spec = all ? { ...parsed.spec, requires: all } : parsed.spec;
  const held = all ? { ...stop, rules: { ...stop.rules, requires: all } } : stop;
  const digest = digestOf(json, volatile);
  // A run closes its own outdated requests, and a tool call is its own subject whatever its key.
  const replaces = !session.pass && !session.isToolCall && json.id != null && key !== undefined;
  return { id, key, shownKey, digest, spec, stop: held, check, signal, validator, replaces };
}

function withoutValidator(spec: unknown): [unknown, Validator | undefined] {
  if (!isObject(spec) || spec.validate === undefined || spec.kind === undefined) return [spec, undefined];
  const { validate, ...data } = spec;
  if (spec.kind !== "freeText" || typeof Object(validate)["~standard"]?.validate !== "function") {
    throw invalid(["validate"], "must be a Standard Schema, such as one from valibot or zod, on a freeText question.");
  }
  return [data, validate as unknown as Validator];
}
