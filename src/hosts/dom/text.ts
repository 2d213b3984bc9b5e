import type { TextInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, textBox } from "./element.ts";

export function textControl(input: TextInput, { words, labelled, send, complain }: Frame): Widget {
  const { secret, optional, default: preset } = input;
  const multiline = !secret && (input.multiline || preset?.includes("\n"));
  // A phrase must match exactly, so a phone may not correct it.
  const exact = (secret || input.declinable) && { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const field = textBox({ ...labelled, ...exact, type: secret && "password" }, preset, multiline);
  const untouched = field.value;
  const hint = [optional && words.optional, multiline && words.multiline].filter(Boolean).join(" · ");
  return {
    body: [field, hint && el("p", "hp-hint", hint)],
    buttons: [
      button(words.submit, "hp-primary"),
      input.declinable && button(words.decline, "", () => send({ value: false }, words.decline)),
    ],
    target: () => field,
    submit(): void {
      const { value } = field;
      const blank = value.trim() === "";
      if (preset !== undefined && (blank || value === untouched)) send({ default: true }, preset || words.none);
      else if (!blank) send({ value }, secret ? "••••••" : value);
      else if (optional) send({ value: "" }, words.none);
      else complain(words.typeOne);
    },
  };
}
