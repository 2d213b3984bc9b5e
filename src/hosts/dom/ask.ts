import type { Locale } from "../../common/locale.ts";
import { domWording } from "../../locales/dom.ts";
import type { Input, Refusal, Reply } from "../../stops/spec/prompt.ts";
import { confirmControl } from "./confirm.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, fill, newId } from "./element.ts";
import { formControl } from "./form.ts";
import { ignoreStrayInput } from "./guard.ts";
import { selectControl } from "./select.ts";
import { textControl } from "./text.ts";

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
export function createAsk(input: Input, locale: Locale, titleId: string | undefined): Ask {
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
    send(reply, said) {
      fill(error);
      deliver?.([note.value.trim() ? { ...reply, note: note.value } : reply, said]);
    },
    complain(message) {
      mark(message);
      control.target()?.focus();
    },
  };
  const control = createControl(input, frame);
  const cancel = button(words.cancel, "hp-quiet", () => frame.send({ cancel: true }, words.cancelled));
  // The log around this form would otherwise read out every row that a filter draws.
  const form = el(
    "form",
    { novalidate: true, autocomplete: "off", "aria-live": "off" },
    input.header && el("p", "hp-header", input.header),
    !titleId && el("p", { class: "hp-question", id: questionId }, input.question),
    control.body,
    error,
    noteField,
    el("div", "hp-actions", control.buttons, el("div", {}, addNote, cancel)),
  );

  function mark(message?: string): void {
    fill(error, message);
    const field = form.querySelector(`[aria-describedby=${error.id}]:not([role=group])`);
    field?.setAttribute("aria-invalid", `${message !== undefined}`);
  }

  ignoreStrayInput(form);
  form.oninput = () => mark();
  form.onsubmit = (event) => {
    event.preventDefault();
    control.submit();
  };
  form.onkeydown = (event) => {
    const target = event.target as HTMLElement;
    if (event.key !== "Enter" || target === note || target.matches("button, select")) return;
    const sends = event.ctrlKey || event.metaKey || (target.enterKeyHint === "send" && !event.shiftKey);
    if (target.matches("textarea") && !sends) return;
    event.preventDefault();
    // Safari ends a composition before its Enter arrives, and marks that Enter only by its key code.
    if (!event.repeat && !event.isComposing && event.keyCode !== 229) control.submit();
  };

  return {
    form,
    target: control.target,
    replied: () =>
      new Promise((resolve) => {
        deliver = resolve;
      }),
    refuse: (refusal) => mark(control.refuse?.(refusal) ? undefined : refusal.message),
  };
}

function createControl(input: Input, frame: Frame): Widget {
  if (input.control === "confirm") return confirmControl(input, frame);
  if (input.control === "text") return textControl(input, frame);
  if (input.control === "form") return formControl(input, frame);
  return selectControl(input, frame);
}
