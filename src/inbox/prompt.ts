import type { View } from "../../renderers/view.ts";
import type { JsonObject } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { replyWording } from "../locales/replies.ts";
import { hintFor } from "../replies/hint.ts";
import { answerSchema } from "../replies/schema.ts";
import { holdSection } from "../stops/spec/hold.ts";
import type { Prompt, Refusal } from "../stops/spec/prompt.ts";
import { type Control, footerOf } from "../stops/spec/stop.ts";
import { scopeText } from "./grants.ts";
import { progressOf } from "./pending.ts";
import type { ParsedRequest } from "./settle.ts";
import type { StopActor } from "./stop-actor.ts";

export interface Promptable extends ParsedRequest {
  /** The asker's own spec and locale. They may differ from the stored ones, as volatile fields do. */
  readonly spec: JsonObject;
  readonly locale: Locale;
  /** Counts the refused replies, and knows whether the person is typing a free response. */
  readonly actor: StopActor;
}

/** A request as a host gets it. */
export function promptFor(
  { request, stop, spec, locale, asked, actor }: Promptable,
  refusal: Refusal | undefined,
): Prompt {
  const { ref, id, offers } = request.record;
  const words = replyWording[locale];
  const { state, context } = actor;
  const fallback = state === "fallback";
  const control: Control = context.typing ? { control: "text", question: words.freeQuestion } : asked.control;
  const hint = (fallback ? `${words.hints.fallback} ` : "") + hintFor(control, locale);
  const hold = stop.hold && { ...stop.hold, ...progressOf(request) };
  const grant = offers?.grant && { grant: scopeText(offers.grant, locale) };

  function draw(): View {
    const { view } = asked;
    const footer = context.typing && { footer: footerOf(control, view.title, locale) };
    // The hold is the last section. Here it also has the deadline's time, and who has approved.
    return { ...view, ...footer, ...(hold && { sections: view.sections.with(-1, holdSection(hold, locale)) }) };
  }

  let view: View | undefined;
  return {
    ref,
    id,
    spec,
    // A tool call may be megabytes long, and a host that only defers never looks at it.
    get view() {
      view ??= draw();
      return view;
    },
    set view(given) {
      view = given;
    },
    schema: answerSchema(control),
    locale,
    fallback,
    expects: "answer",
    input: { ...control, hint },
    ...(hold && { hold }),
    ...(stop.call && { call: stop.call, offers: { ...(offers?.edit && { edit: true }), ...grant } }),
    ...(refusal && { refusal }),
    ...(actor.can({ type: "back" }) && { back: true }),
  };
}
