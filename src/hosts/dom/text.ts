import type { Sent, StepExtras } from "../../replies/keys/state.ts";
import type { TextInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, EXACT, el, fill, newId } from "./element.ts";
import { keyboardFor, keyOf, sendsField } from "./keyboard.ts";
import { keyboardHints, limitsFault, limitsHint } from "./limits.ts";
import { type TextBox, textBox } from "./text-box.ts";

export function textControl(input: TextInput & StepExtras, frame: Frame): Widget {
  const { words, labelled, locale } = frame;
  const { secret, declinable, maxLength, default: preset, draft, code } = input;
  const hint = el("p", { class: "hp-hint", id: newId() });
  const keyboard = keyboardFor(input, frame, drawHint, send);
  let box = createBox(input.multiline || preset?.includes("\n"));

  function createBox(multiline: boolean | undefined): TextBox {
    const attributes = {
      ...labelled,
      "aria-describedby": `${labelled["aria-describedby"]} ${hint.id}`,
      ...keyboardHints(input, locale),
      // A phrase must match exactly, so a phone may not correct it.
      ...((secret || declinable || code) && EXACT),
      // A password field drops line breaks, so the stylesheet masks a secret that has several lines.
      ...(multiline ? { class: secret && "hp-secret" } : { type: secret && "password", enterkeyhint: "send" }),
      ...(code && { class: "hp-source", translate: "no" }),
    };
    // Even a draft of one line gets a text area, which wraps it and keeps pasted line breaks.
    const created = textBox(attributes, draft ?? preset, multiline || draft !== undefined);
    const { field } = created;
    if (draft !== undefined) field.placeholder = "";
    field.oninput = edit;
    field.onkeydown = (event) => {
      const key = keyOf(event);
      const moves = input.ways && (key?.name === "up" || key?.name === "down");
      const shared = moves || (key?.name === "escape" && (declinable || input.back)) ? key : undefined;
      if (!shared && !sendsField(event)) return;
      event.preventDefault();
      keyboard.press(shared ?? { name: "submit" });
    };
    if (secret && !multiline) {
      field.onpaste = (event) => keepLines(event, event.clipboardData);
      field.ondrop = (event) => keepLines(event, event.dataTransfer);
    }
    return created;
  }

  /** Swaps a password field for a masked text area when it is given several lines, such as a private key. */
  function keepLines(event: Event, data: DataTransfer | null): void {
    const text = data?.getData("text/plain") ?? "";
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    const { field } = box;
    box = createBox(true);
    box.field.value = field.value;
    box.field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.replaceWith(box.field);
    box.field.focus();
    edit();
  }

  function edit(): void {
    keyboard.press({ name: "edit", text: box.read() });
  }

  function drawHint(): void {
    const parts = [
      maxLength !== undefined && `${[...box.read()].length} / ${maxLength}`,
      limitsHint(input, locale),
      input.optional && words.optional,
      secret && words.secret,
    ].filter(Boolean);
    const multiline = box.field.matches("textarea:not([enterkeyhint])");
    fill(hint, parts.join(" · "), multiline && el("span", "hp-keys", parts.length > 0 && " · ", words.multiline));
  }

  function send({ reply, said }: Sent): void {
    const fault = "text" in reply ? limitsFault(reply.text, input, locale) : undefined;
    if (!fault) {
      frame.send("text" in reply ? { value: reply.text } : reply, said);
      return;
    }
    frame.complain(fault);
    // The fault repeats the limit. The hint comes back with the next key.
    fill(hint);
  }

  drawHint();
  return {
    body: [box.field, hint],
    buttons: [
      button(input.refuses ? words.decline : words.submit, "hp-primary"),
      declinable && button(words.decline, "", () => frame.send({ value: false }, "")),
    ],
    target: () => box.field,
    typed: () => box.read(),
    submit(): void {
      // After Esc, Enter declines, and after an arrow it opens a way. A button that says Continue must do neither.
      if (keyboard.state.armed || keyboard.state.way !== -1) edit();
      keyboard.press({ name: "submit" });
      box.field.focus();
    },
  };
}
