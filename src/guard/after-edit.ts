// Puts a call that a person has edited through the policy again.
import { editorSaidYes, isStricter, owesQuorum } from "../../machines/edits.ts";
import type { CallTerms, ToolCallState } from "../../machines/terms.ts";
import { toolCallTable } from "../../machines/tool-call.ts";
import type { Json } from "../common/json.ts";
import { readEdit } from "../inbox/refusals.ts";
import { digestOf } from "../journal/digest.ts";
import type { Request } from "../journal/history.ts";
import type { ToolCall } from "./call.ts";
import { recordDenial } from "./denial.ts";
import type { Held } from "./policy.ts";
import { type CallContext, termsOf, type Version, versionOf } from "./version.ts";

/** A yes that came with other arguments, and the request that it answered. */
interface EditedYes {
  readonly request: Request;
  readonly input: Json;
  readonly value: Json;
}

/** Where a call stands once its stop has ended. */
export interface Standing {
  readonly state: ToolCallState;
  readonly version: Version;
  /** Why the policy denied the edit, if it did. */
  readonly denial?: string;
}

/** The edited call is approved if the editor's yes is all that it takes, and is otherwise held anew or denied. */
export async function afterEdit(context: CallContext, shown: Version, edit: EditedYes): Promise<Standing> {
  const read = await readEdit(edit.input, context.editing, context.session.locale);
  if (read.refusal) return { state: "refused", version: shown };
  const call = { ...shown.call, input: read.value };
  const rule = await context.ruleFor(call);
  const before = termsOf(shown);
  if (rule?.tier === "deny") {
    return { state: stateAfter(before, rule), version: shown, denial: await recordDenial(context, call, rule) };
  }
  const after = rule && termsOf(versionOf(context, call, rule));
  const state = stateAfter(before, after);
  const anew = (held: Held, editorCounts = false): Version => followUp(context, call, held, edit, editorCounts);

  // An edit never lowers the bar: unless its own rule is stricter, it is held as the call before it was.
  const held = onTermsOf(shown.held, rule);
  if (rule && after && isStricter(after, before)) {
    const own = anew(rule);
    if (!owesQuorum(before, after)) return { state, version: own };
    return { state, version: { ...anew(held, editorSaidYes(before, undefined)), next: own } };
  }
  if (state === "approved" && held.check) {
    // The editor's yes stands, and the check is still to pass for the new arguments.
    const onlyCheck = { ...held, requires: ["check"], phrase: undefined, confirm: undefined, hold: undefined } as Held;
    return { state: "held", version: { ...anew(onlyCheck), held } };
  }
  return { state, version: anew(held, editorSaidYes(before, after)) };
}

function stateAfter(before: CallTerms, after: CallTerms | undefined): ToolCallState {
  return toolCallTable.next("held", { type: "edit", before, after }, {}) ?? "held";
}

/** What `earlier` enforces, in the words of the edit's own rule. The earlier words may describe the old arguments. */
function onTermsOf(earlier: Held, rule: Held | undefined): Held {
  const { id, tier, hold, requires, phrase, confirm, skipOn } = earlier as Held & Record<string, unknown>;
  const terms = { id, tier, hold, requires, phrase, confirm, skipOn, check: rule?.check ?? earlier.check };
  // Each tier has words of its own.
  return { ...(rule?.tier === tier && rule), ...terms, judged: rule?.judged ?? earlier.judged } as Held;
}

/** The stop for an edited call. It keeps the deadline, and no grant covers it. */
function followUp(context: CallContext, call: ToolCall, held: Held, edit: EditedYes, editorCounts: boolean): Version {
  const { raised } = versionOf(context, call, held);
  const { record, reply } = edit.request;
  const { by, via, groups } = reply ?? {};
  return {
    call,
    held,
    raised: {
      ...raised,
      // A yes to these same arguments at another point in the chain of edits does not stand for this one.
      digest: digestOf([raised.digest, record.ref]),
      expires: record.hold?.expires,
      editorsYes: editorCounts ? { is: "answer", value: edit.value, by, via, groups } : undefined,
      grantsNeeded: undefined,
    },
  };
}
