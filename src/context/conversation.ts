import type { JsonObject } from "../json.ts";
import type { Locale } from "../locales/locale.ts";
import { replyWording } from "../locales/replies.ts";
import type { Host, Prompt, Refusal } from "../prompt.ts";
import type { Validator } from "../questions/spec.ts";
import { hintFor } from "../replies/hint.ts";
import { answerSchema } from "../replies/schema.ts";
import { type Asked, type Control, footerOf } from "../spec/stop.ts";
import { unlessAborted } from "./abort.ts";
import type { StopActor } from "./machines.ts";
import { type Decided, validated, verdictOn } from "./verdict.ts";

export interface Conversation {
  readonly ref: string;
  readonly id: string;
  readonly spec: JsonObject;
  readonly locale: Locale;
  readonly asked: Asked;
  readonly actor: StopActor;
  readonly validator?: Validator | undefined;
  readonly refusal?: Refusal | undefined;
}

/** Puts one request to a host until a reply decides it. Undefined leaves it pending. It rejects if the host does. */
export async function converse(host: Host, about: Conversation, signal: AbortSignal): Promise<Decided | undefined> {
  const { actor, asked, locale, validator } = about;
  let { refusal } = about;
  while (!signal.aborted && !actor.getSnapshot().context.stalled) {
    const reply = await unlessAborted(Promise.resolve(host(promptFor(about, refusal), { signal })), signal);
    if (signal.aborted) break;
    const verdict = verdictOn(reply, asked, locale, actor.getSnapshot().context.typing);
    refusal = undefined;
    switch (verdict.is) {
      case "defer":
        return undefined;
      case "cancel":
        return verdict;
      case "answer":
        refusal = (await validated(verdict.value, validator, asked, locale)).refusal;
        if (!refusal) return verdict;
        break;
      case "refused":
        refusal = verdict.refusal;
        break;
      default:
        actor.send({ type: verdict.is });
    }
    if (refusal) actor.send({ type: "refuse" });
  }
  return undefined;
}

function promptFor({ ref, id, spec, locale, asked, actor }: Conversation, refusal: Refusal | undefined): Prompt {
  const words = replyWording[locale];
  const { value: state, context } = actor.getSnapshot();
  const fallback = state === "fallback";
  const control: Control = context.typing ? { control: "text", question: words.freeQuestion } : asked.control;
  const view = context.typing ? { ...asked.view, footer: footerOf(control, asked.view.title, locale) } : asked.view;
  const hint = (fallback ? `${words.hints.fallback} ` : "") + hintFor(control, locale);
  const input = { ...control, hint };
  const schema = answerSchema(control);
  return { ref, id, spec, view, schema, locale, fallback, expects: "answer", input, ...(refusal && { refusal }) };
}
