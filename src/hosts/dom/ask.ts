import { domWording } from "../../locales/dom.ts";
import { keyWording } from "../../locales/replies.ts";
import type { StepPrompt } from "../../replies/keys/call-steps.ts";
import { settlingFrom, tooEarly } from "../../replies/keys/settling.ts";
import type { StepReply } from "../../replies/keys/state.ts";
import type { Input, Refusal } from "../../stops/spec/prompt.ts";
import { question } from "./card.ts";
import { confirmControl } from "./confirm.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, fill, newId } from "./element.ts";
import { formControl } from "./form.ts";
import { ignoreStrayInput } from "./guard.ts";
import { scrollBeforeActing } from "./in-view.ts";
import { selectControl } from "./select.ts";
import { textControl } from "./text.ts";
import { wayButtons } from "./ways.ts";

/** A reply, and the same in words. */
export type Replied = [reply: StepReply, said: string];

/** The question, its control, the note and the buttons. It outlives a refusal, and so does what was entered. */
export interface Ask {
  readonly form: HTMLFormElement;
  replied(): Promise<Replied>;
  refuse(refusal: Refusal): void;
  target(): HTMLElement | null | undefined;
}

/** With a `titleId`, the question already stands in the card's title. `noted` is the note from an earlier step. */
export function createAsk(prompt: StepPrompt, titleId: string | undefined, noted = ""): Ask {
  const { input, locale, back } = prompt;
  const words = domWording[locale];
  const questionId = titleId ?? newId();
  const error = el("p", { class: "hp-error", id: newId(), role: "alert" });
  const note = el("textarea");
  note.value = noted;
  // A step that is itself a text has no note beside it.
  const takesNote = input.draft === undefined;
  const noteField = el("label", { class: "hp-field", hidden: !(noted && takesNote) }, words.note, note);
  const addNote = button(words.addNote, "hp-quiet", () => {
    noteField.hidden = false;
    addNote.hidden = true;
    note.focus();
  });
  addNote.hidden = !takesNote || noted !== "";
  let deliver: ((replied: Replied) => void) | undefined;

  const frame: Frame = {
    locale,
    words,
    labelled: { "aria-labelledby": questionId, "aria-describedby": error.id },
    settling: settlingFrom(performance.now()),
    send(reply, said) {
      const later = reply.typed === undefined ? tooEarly(frame.settling, performance.now()) : undefined;
      frame.complain(later && keyWording[locale].tooEarly);
      if (later) frame.settling = later;
      else deliver?.([note.value.trim() ? { ...reply, note: note.value } : reply, said]);
    },
    markWay(way) {
      for (const [at, each] of ways.entries()) each.className = at === way ? "hp-primary" : "";
    },
    complain(message) {
      fill(error, message);
      const field = form.querySelector(`[aria-describedby~=${error.id}]:not([role=group])`);
      field?.setAttribute("aria-invalid", `${message !== undefined}`);
    },
  };
  const ways = wayButtons(input.ways ?? [], frame);
  const control = createControl(input, frame);
  const goBack =
    (back || input.back) &&
    button(words.back, "", () =>
      frame.send({ defer: true, back: true, ...(input.back && { typed: control.typed?.() ?? "" }) }, ""),
    );
  // In a step such as an edit, Cancel would be read as leaving that step, and it ends the whole request.
  const cancel = !input.back && button(words.cancel, "hp-quiet", () => frame.send({ cancel: true }, ""));
  // The log around this form would otherwise read out every row that a filter draws.
  const form = el(
    "form",
    { novalidate: true, autocomplete: "off", "aria-live": "off" },
    input.header && el("p", "hp-header", input.header),
    !titleId && el("p", { class: "hp-question", id: questionId }, question(prompt)),
    control.body,
    error,
    noteField,
    el(
      "div",
      "hp-actions",
      control.buttons,
      goBack,
      ways.length > 0 && el("div", "hp-ways", ways),
      el("div", {}, addNote, cancel),
    ),
  );

  // A control that has just come into view is as new to the person as one that has just appeared.
  scrollBeforeActing(form, () => {
    frame.settling = settlingFrom(performance.now());
  });
  ignoreStrayInput(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    control.submit();
  };
  // The controls read Enter themselves. Left to the browser, one that ends a composition could submit the form.
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.target as Element).matches("input")) event.preventDefault();
  };

  return {
    form,
    target: control.target,
    replied: () =>
      new Promise((resolve) => {
        deliver = resolve;
      }),
    refuse: (refusal) => frame.complain(control.refuse?.(refusal) ? undefined : refusal.message),
  };
}

function createControl(input: Input, frame: Frame): Widget {
  if (input.control === "confirm") return confirmControl(input, frame);
  if (input.control === "text") return textControl(input, frame);
  if (input.control === "form") return formControl(input, frame);
  return selectControl(input, frame);
}
