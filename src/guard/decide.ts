// Takes one held call through its machine, as far as the journal and the person allow.
import type { Approvers, ToolCallEvent, ToolCallFacts } from "../../machines/terms.ts";
import { toolCallTable } from "../../machines/tool-call.ts";
import { haltError } from "../common/halt.ts";
import type { Json } from "../common/json.ts";
import type { StopEnding } from "../engine/raised-stop.ts";
import { holdStop } from "../engine/stop.ts";
import { digestOf } from "../journal/digest.ts";
import { identify, type Request } from "../journal/history.ts";
import { afterEdit, type Standing } from "./after-edit.ts";
import type { ToolCall } from "./call.ts";
import { stateOnArrival } from "./call-state.ts";
import { callData } from "./checkpoint.ts";
import { recordDenial } from "./denial.ts";
import { format1StepKey, inFormat1 } from "./format-1.ts";
import { closeOutdated, onOtherTerms } from "./outdated.ts";
import type { Denied, Held } from "./policy.ts";
import type { NotCleared } from "./refusal.ts";
import { type CallContext, type Version, versionOf } from "./version.ts";

/** A call that may go on to its step, which runs the tool or gives its recorded result. */
export interface Cleared {
  readonly state: "approved" | "done";
  /** As it was approved, which is with the last edit if there was one. */
  readonly call: ToolCall;
  readonly stepKey: string;
  /** If it was edited, the key of the step that the model's own call would have had. */
  readonly editOf?: string | undefined;
  /** The requests whose answers it rests on. Undefined for a call that is stored in format 1. */
  readonly requests?: readonly Request[] | undefined;
  /** Who could approve it. */
  readonly people?: Approvers | undefined;
  /** No person said yes to it: a default or a check let it by. */
  readonly unasked?: boolean;
}

/** Rejects with `suspended` while nobody has answered. */
export async function decideCall(
  context: CallContext,
  call: ToolCall,
  rule: Held | Denied,
): Promise<Cleared | NotCleared> {
  const { session, key, ledger, replyTo } = context;
  if (rule.tier === "deny") {
    // A call that finished under an earlier policy keeps its result.
    const done = finished(context, call, ownStepKey(context, call, digestOf(callData(call))), { denied: true });
    return done ?? { state: "refused", denied: { reason: await recordDenial(context, call, rule), edited: false } };
  }
  const current = versionOf(context, call, rule);
  const stored = ledger.history.format1Keys.has(key) ? inFormat1(context, current) : undefined;
  const ownKey = stored ? format1StepKey(call, key) : ownStepKey(context, call, current.raised.callDigest);
  const done = finished(context, call, ownKey);
  if (done) return done;
  const refused = await closeOutdated(ledger, session.now, await onOtherTerms(ledger, current), replyTo);
  if (refused) return refused;

  const approved = await seekApproval(context, stored ?? current);
  if ("state" in approved) return approved;
  const { version, requests } = approved;
  const edited = version.call !== call;
  return {
    state: "approved",
    call: version.call,
    stepKey: edited ? stepKeyOf(key, version.raised.callDigest) : ownKey,
    editOf: edited ? ownKey : undefined,
    unasked: !requests.some(({ reply }) => reply && !reply.unattended),
    ...(!stored && { requests, people: version.held.hold }),
  };
}

export function stepKeyOf(key: string, callDigest = ""): string {
  return `${key} ${callDigest.slice(0, 32)}`;
}

/** The key of the step that runs the model's own call. It is that of format 1, if the call was started in that format. */
function ownStepKey({ ledger: { history }, key }: CallContext, call: ToolCall, callDigest: string | undefined): string {
  const old = history.format1Keys.has(key) && format1StepKey(call, key);
  return old && history.steps.has(identify({ id: call.name, key: old })) ? old : stepKeyOf(key, callDigest);
}

/** Undefined unless the call has run to its end, as it was or as an edit. */
function finished(
  { ledger: { history } }: CallContext,
  call: ToolCall,
  ownKey: string,
  facts: ToolCallFacts = {},
): Cleared | undefined {
  const stepKey = history.editedInto.get(ownKey) ?? ownKey;
  const state = stateOnArrival(facts, history.steps.get(identify({ id: call.name, key: stepKey })));
  return state === "done" ? { state, call, stepKey, editOf: stepKey === ownKey ? undefined : ownKey } : undefined;
}

/** Holds the call, and then each edit of it, until one version is approved or refused. */
async function seekApproval(
  context: CallContext,
  first: Version,
): Promise<{ version: Version; requests: Request[] } | NotCleared> {
  const requests: Request[] = [];
  for (let version = first; ; ) {
    const backedOut = backedOutOf(context, version);
    if (stateOnArrival({ backedOut: backedOut !== undefined }) === "refused") return { state: "refused", ...backedOut };
    const ending = await holdStop(context.session, version.raised);
    const stillOpen = ending.status === "suspended" || (ending.status === "cancelled" && ending.ref);
    if (stillOpen) throw haltError(ending);
    requests.push(...(ending.requests ?? []));
    const standing = await standingAfter(context, version, ending);
    if (standing.state === "approved") return { version: standing.version, requests };
    if (standing.state !== "held") {
      const { by, note } = ending.status === "done" ? ending.value : ending;
      const denied = standing.denial === undefined ? undefined : { reason: standing.denial, edited: true };
      const why = { expired: ending.status === "expired", ...(denied && { denied }) };
      return { state: "refused", by, note, ...why, ...backedOutOf(context, version) };
    }
    version = standing.version;
  }
}

/** Who cancelled or withdrew this version's request, if anyone has. */
function backedOutOf({ ledger }: CallContext, { raised }: Version): Omit<NotCleared, "state"> | undefined {
  const reply = ledger.history.stops.get(identify(raised))?.backedOut;
  return reply && { by: reply.by, note: reply.note, withdrawn: reply.type === "withdrawn" };
}

async function standingAfter(context: CallContext, version: Version, ending: StopEnding): Promise<Standing> {
  const request = ending.requests?.at(-1);
  const { input, value } = request ? await context.ledger.answerTo(request) : {};
  if (request && input !== undefined) return afterEdit(context, version, { request, input, value: value as Json });
  const state = toolCallTable.next("held", eventOf(ending), {}) ?? "refused";
  return state === "approved" && version.next ? { state: "held", version: version.next } : { state, version };
}

function eventOf(ending: StopEnding): ToolCallEvent {
  if (ending.status === "done") return { type: "answer", value: ending.value.value };
  if (ending.status === "blocked") return { type: "answer", value: false };
  return { type: ending.status === "expired" ? "expire" : "cancel" };
}
