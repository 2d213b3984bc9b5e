/**
 * The steps of answering a tool call, decided once for every host. A host draws each step as it would a prompt.
 *
 *     question ─┬─ reason ─────────────────────────► no, with a note
 *               ├─ which part ─ edit ─ review ─────► yes, with the edited input
 *               └─ the scope, and for how long ────► yes, with a grant
 *
 * Going back from any step returns to the question, and keeps what was typed.
 */
import type { Block, View } from "../../../renderers/view.ts";
import { isObject, type JsonObject } from "../../common/json.ts";
import { checkpointWording } from "../../locales/checkpoints.ts";
import { wayWording } from "../../locales/ways.ts";
import { describeCall, summaryOf } from "../../stops/calls/describe.ts";
import type { Call } from "../../stops/spec/call.ts";
import type { Option, Prompt, Refusal, Reply } from "../../stops/spec/prompt.ts";
import { type Control, footerOf } from "../../stops/spec/stop.ts";
import { hintFor } from "../hint.ts";
import type { Reading } from "../reading.ts";
import { readTypedSelection } from "../select.ts";
import { readPhrase } from "../text.ts";
import { yesOrNo } from "../yes-no.ts";
import { obviousPart, type Part, simpleArguments, textOfPart, withPart } from "./arguments.ts";
import type { StepExtras, StepReply, Way } from "./state.ts";

/** A prompt, or one step of a tool call's. */
export type StepPrompt = Prompt & { readonly expects: "answer"; readonly input: StepExtras };

/** An edit in progress. A host keeps it from one prompt to the next, so that a refused edit comes back as typed. */
export interface Draft {
  input?: JsonObject | undefined;
  part?: Part | undefined;
  /** What was in the editor when it was last left, unless that is now in `input`. */
  typed?: string | undefined;
  /** The call whose edit was the last reply. */
  sentFor?: string | undefined;
  /** The reason that was the last reply, and its call. If it is refused, it also comes back as typed. */
  sentReason?: { readonly note: string; readonly call: string } | undefined;
}

/** The ways that a prompt has. A failed check's menu is about a call too, but does not decide it. */
export function waysOf({ call, offers, input }: Prompt): Way[] {
  const confirms = input?.control === "confirm";
  if (!call || !(confirms || (input?.control === "text" && input.declinable))) return [];
  const edits = offers?.edit && isObject(call.input);
  return ["reason", ...(edits ? ["edit" as const] : []), ...(confirms && offers?.grant ? ["grant" as const] : [])];
}

/** Takes a person through the steps with `ask`, until there is a reply for the engine. */
export async function askInSteps(
  prompt: StepPrompt,
  ways: readonly Way[],
  draft: Draft,
  ask: (step: StepPrompt) => Promise<StepReply>,
): Promise<Reply> {
  if (ways.length === 0) return ask(prompt);
  const { locale, offers, hold, spec } = prompt;
  const call = prompt.call as Call;
  const original = call.input as JsonObject;
  const words = wayWording[locale];
  const phrase = prompt.input.control === "text" ? `${spec.phrase}`.trim() : undefined;
  let { view, refusal } = prompt;
  let reason = "";
  /** The note that a host put beside the last step. */
  let noted: Pick<Reply, "note"> = {};

  /** Asks one step, under the view that was shown last. */
  async function step(control: Control & StepExtras, fault?: Refusal): Promise<StepReply> {
    const { refusal: _, ...rest } = prompt;
    const input = { ...control, hint: hintFor(control, locale), back: true };
    const footer = footerOf(control, view.title, locale);
    const reply = await ask({ ...rest, view: { ...view, footer }, input, ...(fault && { refusal: fault }) });
    noted = reply.note ? { note: reply.note } : {};
    return reply;
  }

  /** The value of the option that is chosen, or the reply with which the person leaves. */
  async function choose(question: string, options: Option[], extras?: StepExtras): Promise<string | StepReply> {
    const control = { control: "select", question, options, ...extras } as const;
    for (let fault: Refusal | undefined; ; ) {
      const reply = await step(control, fault);
      const text = textOf(reply);
      if (text === undefined) return reply;
      const read = "text" in reply ? readTypedSelection(control, text, locale) : { value: text };
      if (typeof read.value === "string") return read.value;
      fault = read.refusal;
    }
  }

  async function askReason(fault?: Refusal): Promise<StepReply> {
    const reply = await step({ control: "text", question: words.why, draft: reason, refuses: true }, fault);
    reason = reply.typed ?? reason;
    const note = textOf(reply);
    if (note === undefined) return reply;
    draft.sentReason = { note, call: JSON.stringify(call) };
    return { value: false, note };
  }

  async function askGrant(): Promise<StepReply> {
    const spans = [
      { key: "H", label: words.hour, value: "1h" },
      { key: "C", label: words.conversation, value: "conversation" },
    ];
    const chosen = await choose(words.scope(offers?.grant ?? ""), spans, { approves: true });
    return typeof chosen === "string" ? { value: true, grant: chosen as Reply["grant"], ...noted } : chosen;
  }

  /** Changes `draft.input`. Gives a reply only if the person leaves instead. */
  async function change(input: JsonObject, fault: Refusal | undefined): Promise<StepReply | undefined> {
    if (draft.part === undefined) {
      const parts = [...simpleArguments(input), null];
      const labels = [...parts.map((part) => part ?? words.json), ...(draft.input ? [words.undo] : [])];
      const options = labels.map((label, at) => ({ key: `${at + 1}`, label, value: `${at + 1}` }));
      const chosen = await choose(words.which, options);
      if (typeof chosen !== "string") return chosen;
      draft.part = parts[Number(chosen) - 1];
    }
    const { part } = draft;
    // The last option is no part. It undoes the edits.
    if (part === undefined) return void Object.assign(draft, { input: undefined });
    for (;;) {
      const text = draft.typed ?? textOfPart(input, part);
      const question = part === null ? words.editingJson : words.editing(part);
      const multiline = part === null || text.includes("\n");
      const reply = await step({ control: "text", question, multiline, draft: text, code: true }, fault);
      draft.typed = textOf(reply) ?? reply.typed;
      if (textOf(reply) === undefined) {
        if (draft.typed === textOfPart(input, part)) draft.part = draft.typed = undefined;
        return reply;
      }
      const read = withPart(input, part, draft.typed as string, locale);
      if (!read.refusal) return void Object.assign(draft, { input: read.value, typed: undefined });
      fault = read.refusal;
    }
  }

  /** Shows the edited call. It has no default, and a MUST's phrase is typed for it. */
  async function review(input: JsonObject): Promise<StepReply> {
    view = editedView(prompt.view, { ...call, input }, (hold?.quorum ?? 1) > 1);
    const question = words.runEdited;
    const control: Control =
      phrase === undefined
        ? { control: "confirm", question }
        : {
            control: "text",
            question: `${question} ${checkpointWording[locale].typePhrase(phrase)}`,
            declinable: true,
          };
    for (let fault: Refusal | undefined; ; ) {
      const reply = await step({ ...control, phrase, ways: ["reason", "edit"] }, fault);
      const given = "text" in reply ? reply.text : "value" in reply ? reply.value : undefined;
      if (given === undefined) return reply;
      const read: Partial<Reading<unknown>> =
        phrase === undefined
          ? { value: typeof given === "string" ? yesOrNo(given, locale) : given }
          : readPhrase(phrase, given as string, locale);
      if (read.value === false) return { value: false, ...noted };
      if (read.value) return { value: read.value, input, ...noted };
      fault = read.refusal ?? { message: hintFor(control, locale) };
    }
  }

  /** The rest of the first view is left out, since it describes the call as it was. */
  function editedView(first: View, edited: Call, restarts: boolean): View {
    const warning: Block[] = restarts ? [{ block: "paragraph", text: words.restarts, tone: "warn" }] : [];
    const title = words.editedTitle(summaryOf(edited, locale));
    return { ...first, title, sections: [[...describeCall(edited, locale), ...warning]] };
  }

  async function askEdit(fault?: Refusal): Promise<StepReply> {
    if (draft.part === undefined) draft.part = obviousPart(call, draft.input ?? original);
    for (;;) {
      const left = await change(draft.input ?? original, fault);
      if (left) return left;
      if (!draft.input || JSON.stringify(draft.input) === JSON.stringify(original)) {
        draft.input = draft.part = undefined;
        refusal = { message: words.unchanged };
        return { defer: true, back: true };
      }
      const reply = await review(draft.input);
      if (reply.input !== undefined) draft.sentFor = JSON.stringify(call);
      if (reply.way !== "edit") return reply.way ? askReason() : reply;
      draft.part = fault = undefined;
    }
  }

  const resumed = refusal && draft.sentFor !== undefined && draft.sentFor === JSON.stringify(call);
  if (!resumed) draft.input = draft.part = draft.typed = undefined;
  const { sentReason } = draft;
  if (refusal && sentReason && sentReason.call === JSON.stringify(call)) reason = sentReason.note;
  draft.sentFor = draft.sentReason = undefined;
  for (let first = true; ; first = false) {
    const fault = refusal;
    [view, refusal] = [prompt.view, undefined];
    let reply: StepReply;
    if (first && resumed && ways.includes("edit")) reply = await askEdit(fault);
    else if (first && reason) reply = await askReason(fault);
    else {
      const { refusal: _, ...rest } = prompt;
      // Going back, or an edit that was refused, shows doubt. So an Enter too many must not take a default of yes.
      const input = { ...prompt.input, ways, phrase, ...((!first || fault) && { default: undefined }) };
      const asked = await ask({ ...rest, input, ...(fault && { refusal: fault }) });
      if (!asked.way) return asked;
      reply = await { reason: askReason, edit: askEdit, grant: askGrant }[asked.way]();
    }
    if (!("back" in reply)) return reply;
  }
}

/** A host gives typed text as `text` or as `value`. */
function textOf(reply: StepReply): string | undefined {
  const given = "text" in reply ? reply.text : "value" in reply ? reply.value : undefined;
  return typeof given === "string" ? given : undefined;
}
