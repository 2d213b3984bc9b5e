// In journal format 1, a tool call's identity was a digest of its drawing and wording. This makes that same drawing, so
// that a call which is stored that way is recognised. None of it may change, and nothing new is stored with it.

import type { Locale } from "../common/locale.ts";
import { parseStop } from "../engine/raised-stop.ts";
import { portableHash } from "../journal/digest.ts";
import { identify } from "../journal/history.ts";
import { isPlain, literal, membersOf } from "../stops/calls/literal.ts";
import type { ToolCall } from "./call.ts";
import type { Held } from "./policy.ts";
import type { CallContext, Version } from "./version.ts";

const WORDS = {
  en: { call: "Tool call:", run: "Run", next: "running", tool: "Tool", none: "none" },
  fr: { call: "Appel d'outil :", run: "Exécuter", next: "l'exécution de", tool: "Outil", none: "aucun" },
};

/** The same call with the stop that format 1 raised for it, if the journal holds that stop. */
export function inFormat1({ session, ledger, key }: CallContext, { call, held, raised }: Version): Version | undefined {
  const options = { check: raised.check, unregistered: held.judged !== undefined };
  const stored = parseStop(session, format1Spec(held, call, key, session.locale), options, true);
  return ledger.history.stops.has(identify(stored)) ? { call, held, raised: stored } : undefined;
}

function format1Spec(
  { check, view, judged, ...held }: Held,
  { name, input }: ToolCall,
  key: string,
  locale: Locale,
): object {
  const words = WORDS[locale];
  const tool = { label: words.tool, value: /^[\w.-]+$/.test(name) ? name : literal(name), tone: "strong" };
  const fields = isPlain(input) ? membersOf(input).map(([label, value]) => ({ label, value: literal(value) })) : [];
  const whole = input === undefined || isPlain(input) ? words.none : literal(input);
  const given = fields.length > 0 ? { value: "", blocks: [{ block: "fields", fields }] } : { value: whole };
  return {
    ...(held.tier === "MUST" ? { next: `${words.next} ${name}` } : { action: `${words.run} ${name}` }),
    ...held,
    key,
    description: held.description ?? `${words.call} ${name}`,
    blocks: [{ block: "fields", fields: [tool, { label: "Arguments", ...given }] }, ...(held.blocks ?? [])],
  };
}

export function format1StepKey({ name, input }: ToolCall, key: string): string {
  return `${key} ${portableHash(literal([name, input])).slice(0, 32)}`;
}
