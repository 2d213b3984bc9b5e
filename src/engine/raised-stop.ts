import type { GrantScope } from "../../machines/terms.ts";
import type { Ending } from "../common/halt.ts";
import { isObject, type Json, type JsonObject } from "../common/json.ts";
import { invalid } from "../common/messages.ts";
import type { Person } from "../common/person.ts";
import { shownKeyOf } from "../common/shown-key.ts";
import type { Editing } from "../inbox/refusals.ts";
import { digestOf, nativeHashes } from "../journal/digest.ts";
import type { Request } from "../journal/history.ts";
import type { FinalReply } from "../replies/reply.ts";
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

/** How a stop ended. If it ended well, `requests` are those whose answers it rests on, in order. */
export type StopEnding = Ending<Outcome> & { readonly requests?: readonly Request[] };

/** A stop as a caller raised it: its identity, its parsed spec and the code that goes with it. */
export interface RaisedStop extends StopOptions {
  readonly id: string;
  readonly key: string | undefined;
  /** What is drawn in place of a key that holdpoint made up. */
  readonly shownKey: string | undefined;
  readonly digest: string;
  /** For a tool call: the digest of the call alone. */
  readonly callDigest: string | undefined;
  readonly spec: JsonObject;
  readonly stop: Stop;
  readonly validator: Validator | undefined;
  /** Whether its request takes the place of open ones that have its id and key, and other content. */
  readonly replaces: boolean;
  /** Answers that cover only the call that reads them, so that a later call asks again. */
  readonly singleUse?: readonly Json[];
  /** False once the journal shows that there is nothing left to ask. */
  readonly wanted?: () => boolean;
  /** For a tool call: how an edit is taken, and the grants that would together cover it. */
  readonly editing?: Editing;
  readonly grantsNeeded?: readonly GrantScope[] | undefined;
  /** For an edited tool call: the deadline of the call before it, and the editor's yes if that counts towards it. */
  readonly expires?: string | undefined;
  readonly editorsYes?: FinalReply | undefined;
  /** The inbox server raises it for a caller of its JSON API. */
  readonly api?: true;
  /** For a spec with a hold or a call: the same stop as format 1 read it, with those as plain data. */
  readonly inFormat1?: { digest(): string; parse(): RaisedStop } | undefined;
}

export function parseStop(
  session: Session,
  written: unknown,
  // A policy file sets the tier of each call itself, so its checkpoints are not held to a registry.
  { check, signal, unregistered }: StopOptions & { readonly unregistered?: boolean } = {},
  format1 = false,
): RaisedStop {
  session.nesting.refuse();
  const [data, validator] = withoutValidator(written);
  // A copy, so that what is asked and journaled cannot change while a person thinks.
  const json: JsonObject = JSON.parse(JSON.stringify(specJson(data)));
  // A tool call's key is the id that its provider gave it.
  const shownKey = shownKeyOf(written) ?? (session.isToolCall ? "" : undefined);
  const { locale, types, strict, onWarning, register, newMatcher } = session.parsing;
  const parsed = parseSpec(json, {
    locale,
    types,
    strict,
    onWarning,
    register: unregistered ? undefined : register,
    newMatcher,
    shownKey,
    format1,
  });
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
  if (all) Object.assign(stop, { rules: { ...stop.rules, requires: all } });
  const callDigest = stop.call && digestOf(stop.call);
  const { journal } = session.options;
  const digest = callDigest
    ? termsDigest(callDigest, spec)
    : digestOf(json, volatile, journal && nativeHashes.get(journal));
  // A run closes its own outdated requests, and a tool call is its own subject whatever its key.
  const replaces = !session.pass && !session.isToolCall && json.id != null && key !== undefined;
  const inFormat1 = (stop.hold ?? stop.call) && {
    digest: () => digestOf(json, volatile),
    parse: () => parseStop(session, { ...json, validate: validator ?? json.validate }, { check, signal }, true),
  };
  return { id, key, shownKey, digest, callDigest, spec, stop, check, signal, validator, replaces, inFormat1 };
}

/** A tool call is known by what would run and by what is enforced on it. How it is worded and drawn may change. */
function termsDigest(call: string, { tier, requires, phrase, hold, options, skipOn }: JsonObject): string {
  const sorted = (requires as readonly string[] | undefined)?.toSorted();
  return digestOf({ call, tier, requires: sorted, phrase, hold, options, skipOn });
}

function withoutValidator(spec: unknown): [unknown, Validator | undefined] {
  if (!isObject(spec) || spec.validate === undefined || spec.kind === undefined) return [spec, undefined];
  const { validate, ...data } = spec;
  if (spec.kind !== "freeText" || typeof Object(validate)["~standard"]?.validate !== "function") {
    throw invalid(["validate"], "must be a Standard Schema, such as one from valibot or zod, on a freeText question.");
  }
  return [data, validate as unknown as Validator];
}
