import { requirementsOf } from "../checkpoints/must.ts";
import type { Check } from "../checkpoints/spec.ts";
import type { Ending } from "../halt.ts";
import { digestOf } from "../journal/digest.ts";
import { identify } from "../journal/history.ts";
import { isObject, type JsonObject } from "../json.ts";
import type { Validator } from "../questions/spec.ts";
import { invalid } from "../spec/issues.ts";
import { parseSpec, specJson } from "../spec/parse.ts";
import { Driver, type Outcome, type RaisedStop } from "./driver.ts";
import { refuseIgnoredSettings } from "./ignored-settings.ts";
import type { Session } from "./session.ts";
import { StopRecords } from "./stop-records.ts";

export interface StopOptions {
  /** For a MUST: a condition besides those that the spec requires. */
  readonly check?: Check | undefined;
  /** Stops asking and waiting, and leaves the request pending. */
  readonly signal?: AbortSignal | undefined;
}

/** What only holdpoint's own stops set. */
type OwnOptions = StopOptions & Partial<Pick<RaisedStop, "passing" | "wanted" | "replaces" | "digest">>;

/** Parses a spec, finds its place in the journal, and drives it to its end. */
export async function holdStop(session: Session, spec: unknown, options: OwnOptions): Promise<Ending<Outcome>> {
  session.nesting.refuse();
  return driveStop(session, parseStop(session, spec, options));
}

export async function driveStop(session: Session, raised: RaisedStop): Promise<Ending<Outcome>> {
  const { id, key, digest, stop } = raised;
  const name = identify({ id, key, digest });
  const release = stop.ask && session.claim(name, id);
  const identity = { id, key, digest, occurrence: session.pass?.occurrence(name) };
  let ending: Ending<Outcome> | undefined;
  try {
    const records = new StopRecords(await session.ledger(), identity, session.now);
    while (!ending) ending = await new Driver(session, raised, records).drive();
    return ending;
  } finally {
    // A request that a run has left pending is open until the pass ends.
    if (!session.pass || ending?.status !== "suspended") release?.();
  }
}

export function parseStop(session: Session, written: unknown, options: OwnOptions): RaisedStop {
  const { check } = options;
  const [data, validator] = withoutValidator(written);
  // A copy, so that what is asked and journaled cannot change while a person thinks.
  const json: JsonObject = JSON.parse(JSON.stringify(specJson(data)));
  const parsed = parseSpec(json, session.parsing);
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
  const digest = options.digest ?? digestOf(json, volatile);
  // A run closes its own outdated requests, and a tool call is its own subject whatever its key.
  const replaces = !session.pass && !session.isToolCall && json.id != null && key !== undefined;
  return { replaces, ...options, id, key, digest, spec, stop: held, validator };
}

function withoutValidator(spec: unknown): [unknown, Validator | undefined] {
  if (!isObject(spec) || spec.validate === undefined || spec.kind === undefined) return [spec, undefined];
  const { validate, ...data } = spec;
  if (spec.kind !== "freeText" || typeof Object(validate)["~standard"]?.validate !== "function") {
    throw invalid(["validate"], "must be a Standard Schema, such as one from valibot or zod, on a freeText question.");
  }
  return [data, validate as unknown as Validator];
}
