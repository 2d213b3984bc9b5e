import { unlessAborted } from "../common/abort.ts";
import type { JsonObject } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { replyWording } from "../locales/replies.ts";
import { hintFor } from "../replies/hint.ts";
import { type FinalReply, readReply, validated } from "../replies/reply.ts";
import { answerSchema } from "../replies/schema.ts";
import type { Validator } from "../stops/questions/spec.ts";
import type { Host, Prompt, Refusal } from "../stops/spec/prompt.ts";
import { type Control, footerOf } from "../stops/spec/stop.ts";
import type { EndReport } from "./end-report.ts";
import type { ParsedRequest } from "./settle.ts";
import type { StopActor } from "./stop-actor.ts";

/** A request that is ready for a host. */
export interface HostRequest extends ParsedRequest {
  /** The asker's own spec and locale. They may differ from the stored ones, as volatile fields do. */
  readonly spec: JsonObject;
  readonly locale: Locale;
  /** Counts the refused replies, and knows whether the person is typing a free response. */
  readonly actor: StopActor;
  readonly validator?: Validator | undefined;
  readonly report: EndReport;
}

/** A reply after which the host is not asked again: it settles the request, or goes back from a second menu. */
export type LastReply = FinalReply | { readonly is: "back" };

/** Prompts a host until a reply can settle the request. Gives undefined if none does, and rejects if the host does. */
export async function askHost(host: Host, asking: HostRequest, signal: AbortSignal): Promise<LastReply | undefined> {
  const { actor, asked, locale, validator, report } = asking;
  const { reason, part } = asking.request.record;
  // The reason for a retry is already part of its question.
  let refusal: Refusal | undefined = reason && part !== "retry" ? { message: reason } : undefined;
  while (!signal.aborted && !actor.getSnapshot().context.stalled) {
    const prompt = promptFor(asking, refusal);
    const reply = await unlessAborted(Promise.resolve(host(prompt, { signal, ended: report.ended })), signal);
    if (signal.aborted) break;
    const meaning = readReply(reply, asked, locale, actor.getSnapshot().context.typing);
    refusal = undefined;
    switch (meaning.is) {
      case "defer":
        if (prompt.back && Object(reply).back === true) return { is: "back" };
        report.leftOpen();
        return undefined;
      case "cancel":
        return meaning;
      case "answer":
        refusal = (await validated(meaning.value, validator, asked, locale)).refusal;
        if (!refusal) return meaning;
        break;
      case "refused":
        refusal = meaning.refusal;
        break;
      default:
        actor.send({ type: meaning.is });
    }
    if (refusal) actor.send({ type: "refuse" });
  }
  if (!signal.aborted) report.leftOpen(refusal);
  return undefined;
}

function promptFor({ request, spec, locale, asked, actor }: HostRequest, refusal: Refusal | undefined): Prompt {
  const { ref, id } = request.record;
  const words = replyWording[locale];
  const { value: state, context } = actor.getSnapshot();
  const fallback = state === "fallback";
  const control: Control = context.typing ? { control: "text", question: words.freeQuestion } : asked.control;
  const view = context.typing ? { ...asked.view, footer: footerOf(control, asked.view.title, locale) } : asked.view;
  const hint = (fallback ? `${words.hints.fallback} ` : "") + hintFor(control, locale);
  const input = { ...control, hint };
  const schema = answerSchema(control);
  const back = actor.getSnapshot().can({ type: "back" });
  return {
    ref,
    id,
    spec,
    view,
    schema,
    locale,
    fallback,
    expects: "answer",
    input,
    ...(refusal && { refusal }),
    ...(back && { back }),
  };
}
