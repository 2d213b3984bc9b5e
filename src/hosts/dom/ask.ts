import { domWording } from "../../locales/dom.ts";
import { keyWording } from "../../locales/replies.ts";
import { settlingFrom, tooEarly } from "../../replies/keys/settling.ts";
import type { Input, Prompt, Refusal, Reply } from "../../stops/spec/prompt.ts";
import { confirmControl } from "./confirm.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, fill, newId } from "./element.ts";
import { formControl } from "./form.ts";
import { ignoreStrayInput } from "./guard.ts";
import { scrollBeforeActing } from "./in-view.ts";
import { selectControl } from "./select.ts";
import { textControl } from "./text.ts";

export type Asking = Prompt & { readonly expects: "answer" };

/** A reply, and the same in words. */
export type Replied = [reply: Reply, said: string];

/** The question, its control, the note and the buttons. It outlives a refusal, and so does what was entered. */
export interface Ask {
  readonly form: HTMLFormElement;
  replied(): Promise<Replied>;
  refuse(refusal: Refusal): void;
  target(): HTMLElement | null | undefined;
}

/** With a `titleId`, the question already stands in the card's title. */
export function createAsk({ input, locale, back }: Asking, titleId: string | undefined): Ask {
  const words = domWording[locale];
  const questionId = titleId ?? newId();
  const error = el("p", { class: "hp-error", id: newId(), role: "alert" });
  const note = el("textarea");
  const noteField = el("label", { class: "hp-field", hidden: true }, words.note, note);
  const addNote = button(words.addNote, "hp-quiet", () => {
    noteField.hidden = false;
    addNote.hidden = true;
    note.focus();
  });
  let deliver: ((replied: Replied) => void) | undefined;

  const frame: Frame = {
    locale,
    words,
    labelled: { "aria-labelledby": questionId, "aria-describedby": error.id },
    settling: settlingFrom(performance.now()),
    send(reply, said) {
      const later = tooEarly(frame.settling, performance.now());
      frame.complain(later && keyWording[locale].tooEarly);
      if (later) frame.settling = later;
      else deliver?.([note.value.trim() ? { ...reply, note: note.value } : reply, said]);
    },
    complain(message) {
      fill(error, message);
      const field = form.querySelector(`[aria-describedby~=${error.id}]:not([role=group])`);
      field?.setAttribute("aria-invalid", `${message !== undefined}`);
    },
  };
  const control = createControl(input, frame);
  const goBack = back && button(words.back, "", () => frame.send({ defer: true, back }, ""));
  const cancel = button(words.cancel, "hp-quiet", () => frame.send({ cancel: true }, ""));
  // The log around this form would otherwise read out every row that a filter draws.
  const form = el(
    "form",
    { novalidate: true, autocomplete: "off", "aria-live": "off" },
    input.header && el("p", "hp-header", input.header),
    !titleId && el("p", { class: "hp-question", id: questionId }, input.question),
    control.body,
    error,
    noteField,
    el("div", "hp-actions", control.buttons, goBack, el("div", {}, addNote, cancel)),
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
