// Takes one held call through its machine, as far as the journal and the person allow.
import { editorSaidYes, isStricter } from "../../machines/edits.ts";
import type { CallTerms, ToolCallEvent, ToolCallState } from "../../machines/terms.ts";
import { toolCallTable } from "../../machines/tool-call.ts";
import { type Halt, haltError } from "../common/halt.ts";
import type { Json } from "../common/json.ts";
import type { Person } from "../common/person.ts";
import { parseStop, type RaisedStop } from "../engine/raised-stop.ts";
import type { Session } from "../engine/session.ts";
import { holdStop } from "../engine/stop.ts";
import { type Editing, readEdit } from "../inbox/refusals.ts";
import { digestOf } from "../journal/digest.ts";
import { identify, type Request, type Step } from "../journal/history.ts";
import type { Ledger } from "../journal/ledger.ts";
import type { ToolCall } from "./call.ts";
import { stateOnArrival } from "./call-state.ts";
import { callData, isEditable, specFor } from "./checkpoint.ts";
import { recordDenial } from "./denial.ts";
import { format1Spec, format1StepKey } from "./format-1.ts";
import { grantsNeededBy } from "./grant-scope.ts";
import type { Denied, Held } from "./policy.ts";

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
}

export interface NotCleared extends Person {
  readonly state: "refused";
  readonly expired?: boolean;
  /** The policy refused the call, or the edit that a person made to it. */
  readonly denied?: { readonly reason: string; readonly edited: boolean };
}

/** What a call is decided in. */
export interface Setting {
  readonly session: Session;
  readonly ledger: Ledger;
  /** The key of the call's stops. */
  readonly key: string;
  readonly editing: Editing;
  /** Undefined if the policy lets this call run unasked. */
  ruleFor(call: ToolCall): Promise<Held | Denied | undefined>;
}

/** One version of a call: the model's own, or an edit of it. */
interface Version {
  readonly call: ToolCall;
  readonly held: Held;
  readonly raised: RaisedStop;
}

/** Rejects with `suspended` while nobody has answered. */
export async function decideCall(setting: Setting, call: ToolCall, held: Held | Denied): Promise<Cleared | NotCleared> {
  const { session, ledger, key } = setting;
  const { history } = ledger;
  const attemptAt = (stepKey: string): Step | undefined => history.steps.get(identify({ id: call.name, key: stepKey }));
  if (held.tier === "deny") {
    const ownKey = stepKeyOf(key, digestOf(callData(call)));
    const stepKey = history.editedInto.get(ownKey) ?? ownKey;
    // A call that finished under an earlier policy keeps its result.
    if (stateOnArrival({ denied: true }, attemptAt(stepKey)) === "done") {
      return { state: "done", call, stepKey, editOf: stepKey === ownKey ? undefined : ownKey };
    }
    return { state: "refused", denied: { reason: await recordDenial(setting, call, held), edited: false } };
  }
  let version = versionOf(setting, call, held);
  let ownKey = stepKeyOf(key, version.raised.callDigest);
  let format1 = false;
  if (history.format1Keys.has(key)) {
    const raised = parseStop(
      session,
      format1Spec(held, call, key, session.locale),
      { check: version.raised.check },
      true,
    );
    const stepKey = format1StepKey(call, key);
    if (history.stops.has(identify(raised))) version = { call, held, raised };
    format1 = version.raised === raised;
    if (format1 || attemptAt(stepKey)) ownKey = stepKey;
  }
  const ranAs = history.editedInto.get(ownKey) ?? ownKey;
  const requests: Request[] = [];

  for (let attempt = attemptAt(ranAs); ; attempt = undefined) {
    const backedOut = history.stops.get(identify(version.raised))?.backedOut;
    let state = stateOnArrival({ backedOut: backedOut !== undefined }, attempt);
    if (state === "done") return { state, call, stepKey: ranAs, editOf: ranAs === ownKey ? undefined : ownKey };
    if (state !== "held") return { state: "refused", by: backedOut?.by, note: backedOut?.note };

    const ending = await holdStop(session, version.raised);
    const stillOpen = ending.status === "suspended" || (ending.status === "cancelled" && ending.ref);
    if (stillOpen) throw haltError(ending);
    const last = ending.requests?.at(-1);
    const { input, value } = last ? await ledger.answerTo(last) : {};
    requests.push(...(ending.requests ?? []));
    let denied: NotCleared["denied"];
    if (input === undefined || !last)
      state = next(ending.status === "done" ? { type: "answer", value: ending.value.value } : haltEvent(ending));
    else [state, version, denied] = await afterEdit(setting, version, last, { input, value: value as Json });

    if (state === "approved") {
      const edited = version.call !== call;
      const stepKey = edited ? stepKeyOf(key, version.raised.callDigest) : ownKey;
      return {
        state,
        call: version.call,
        stepKey,
        editOf: edited ? ownKey : undefined,
        requests: format1 ? undefined : requests,
      };
    }
    const { by, note } = ending.status === "done" ? ending.value : ending;
    if (state !== "held" || input === undefined)
      return { state: "refused", by, note, denied, expired: ending.status === "expired" };
  }
}

/** Puts an edited call through the policy. It is approved if the editor's yes is all that it takes, and else held anew. */
async function afterEdit(
  setting: Setting,
  version: Version,
  request: Request,
  { input, value }: { input: Json; value: Json },
): Promise<[ToolCallState, Version, NotCleared["denied"]?]> {
  const { session, editing } = setting;
  const read = await readEdit(input, editing, session.locale);
  if (read.refusal) return ["refused", version];
  const call = { ...version.call, input: read.value };
  const rule = await setting.ruleFor(call);
  const before = termsOf(version.raised);
  if (rule?.tier === "deny") {
    const reason = await recordDenial(setting, call, rule);
    return [next({ type: "edit", before, after: { tier: "deny" } }), version, { reason, edited: true }];
  }
  const after = rule && termsOf(versionOf(setting, call, rule).raised);
  const state = next({ type: "edit", before, after });
  // An edit never lowers the bar: unless its own rule is stricter, it is held as the call before it was.
  const kept =
    rule && after && isStricter(after, before)
      ? rule
      : { ...version.held, check: rule?.check ?? version.held.check, judged: rule?.judged ?? version.held.judged };
  const onlyCheck = state === "approved" && kept.check !== undefined;
  const held = onlyCheck
    ? ({ ...kept, requires: ["check"], phrase: undefined, confirm: undefined, hold: undefined } as Held)
    : kept;
  const { raised } = versionOf(setting, call, held);
  const { by, via, groups } = request.reply ?? {};
  const followUp = {
    // A yes to these same arguments at another point in the chain of edits does not stand for this one.
    digest: digestOf([raised.digest, request.record.ref]),
    expires: request.record.hold?.expires,
    editorsYes:
      !onlyCheck && editorSaidYes(before, after) ? ({ is: "answer", value, by, via, groups } as const) : undefined,
    grantsNeeded: undefined,
  };
  return [onlyCheck ? "held" : state, { call, held: kept, raised: Object.assign(raised, followUp) }];
}

function versionOf({ session, key, editing }: Setting, call: ToolCall, held: Held): Version {
  const { check, judged } = held;
  const shown = judged ? { ...held, blocks: [judged.why(session.locale)] } : held;
  const raised = parseStop(session, specFor(shown, call, key), {
    unregistered: judged !== undefined,
    check: typeof check === "function" ? () => check({ ...call, tool: call.name }) : check,
  });
  const grantsNeeded = raised.stop.call && grantsNeededBy(raised.stop.call, call.conversation, judged);
  return { call, held, raised: { ...raised, grantsNeeded, editing: isEditable(call) ? editing : undefined } };
}

function termsOf({ stop }: RaisedStop): CallTerms {
  return { ...stop.hold, tier: stop.name, requires: stop.rules?.requires, phrase: stop.rules?.phrase };
}

export function stepKeyOf(key: string, callDigest = ""): string {
  return `${key} ${callDigest.slice(0, 32)}`;
}

function haltEvent({ status }: Halt): ToolCallEvent {
  return status === "blocked" ? { type: "answer", value: false } : { type: status === "expired" ? "expire" : "cancel" };
}

function next(event: ToolCallEvent): ToolCallState {
  return toolCallTable.next("held", event, {}) ?? "held";
}
