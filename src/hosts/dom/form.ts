import type { FormInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, fill } from "./element.ts";
import { fieldControl } from "./field.ts";
import { keyOf, sendsField } from "./keyboard.ts";

/** Fields, then a review of them, from which there is a way back. */
export function formControl(input: FormInput, frame: Frame): Widget {
  const { words } = frame;
  const controls = input.fields.map((field) => fieldControl(field, frame));
  const fields = el(
    "div",
    { class: "hp-fields", role: "group", ...frame.labelled },
    controls.map(({ row }) => row),
  );
  const review = el("div", { class: "hp-panel", role: "group", tabindex: -1, "aria-label": words.check });
  const submit = button("", "hp-primary");
  const back = button(words.back, "", () => {
    setReviewed(undefined);
    target()?.focus();
  });
  let sendReviewed: (() => void) | undefined;

  function setReviewed(send: (() => void) | undefined): void {
    sendReviewed = send;
    fields.hidden = Boolean(send);
    review.hidden = back.hidden = !send;
    fill(submit, send ? words.submit : words.review);
  }

  function target(): HTMLElement | undefined {
    return sendReviewed ? review : (controls.find(({ box }) => box.ariaInvalid === "true") ?? controls[0])?.box;
  }

  function startReview(): void {
    const read = controls.flatMap(({ field, read }) => {
      const result = read();
      return result ? [{ ...field, ...result }] : [];
    });
    if (read.length < controls.length) return;
    const rows = read.map(({ label, said }) => [el("dt", {}, label), el("dd", {}, said)]);
    fill(review, el("h3", {}, words.check), el("dl", {}, rows));
    const value = Object.fromEntries(read.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])));
    setReviewed(() => frame.send({ value }, read.map(({ label, said }) => `${label}: ${said}`).join("\n")));
  }

  function advance(): void {
    (sendReviewed ?? startReview)();
    target()?.focus();
  }

  fields.onkeydown = review.onkeydown = (event) => {
    if (event.target === review ? keyOf(event)?.name === "enter" : sendsField(event)) advance();
  };

  setReviewed(undefined);
  return {
    body: [fields, review],
    buttons: [submit, back],
    target,
    submit: advance,
    refuse({ fields: faults = [] }): boolean {
      setReviewed(undefined);
      for (const { field, mark } of controls) mark(faults.find(({ name }) => name === field.name)?.message);
      return faults.length > 0 && faults.every(({ name }) => input.fields.some((field) => field.name === name));
    },
  };
}
