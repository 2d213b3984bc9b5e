import type { CallTerms } from "../../machines/terms.ts";
import { parseStop, type RaisedStop } from "../engine/raised-stop.ts";
import type { Session } from "../engine/session.ts";
import type { Editing } from "../inbox/refusals.ts";
import type { Ledger } from "../journal/ledger.ts";
import type { ReplyTo } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { isEditable, specFor } from "./checkpoint.ts";
import { grantsNeededBy } from "./grant-scope.ts";
import type { Denied, Held } from "./policy.ts";

/** What a call is decided in. */
export interface CallContext {
  readonly session: Session;
  readonly ledger: Ledger;
  /** The key of the call's stops. */
  readonly key: string;
  readonly editing: Editing;
  readonly replyTo: ReplyTo | undefined;
  /** Undefined if the policy lets this call run unasked. */
  ruleFor(call: ToolCall): Promise<Held | Denied | undefined>;
}

/** One version of a call, the model's own or an edit of it, with the stop that decides it. */
export interface Version {
  readonly call: ToolCall;
  readonly held: Held;
  readonly raised: RaisedStop;
  /** For an edit that must meet two sets of terms: the same call on the second set. */
  readonly next?: Version;
}

export function versionOf({ session, key, editing }: CallContext, call: ToolCall, held: Held): Version {
  const { check, judged } = held;
  const shown = judged ? { ...held, blocks: [judged.why(session.locale)] } : held;
  const raised = parseStop(session, specFor(shown, call, key), {
    unregistered: judged !== undefined,
    check: typeof check === "function" ? () => check({ ...call, tool: call.name }) : check,
  });
  const grantsNeeded = raised.stop.call && grantsNeededBy(raised.stop.call, call.conversation, judged);
  return { call, held, raised: { ...raised, grantsNeeded, editing: isEditable(call) ? editing : undefined } };
}

export function termsOf({ raised: { stop } }: Version): CallTerms {
  return { ...stop.hold, tier: stop.name, requires: stop.rules?.requires, phrase: stop.rules?.phrase };
}
