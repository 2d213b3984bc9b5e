import { menuWording } from "../../locales/menu.ts";
import type { ConfirmInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, fill } from "./element.ts";
import { keyboardFor, keyOf } from "./keyboard.ts";

/** Yes and No. The one that Enter would press has the focus and the colour; with neither, the group has the focus. */
export function confirmControl(input: ConfirmInput, frame: Frame): Widget {
  const { yes, no } = menuWording[frame.locale];
  const keyboard = keyboardFor(input, frame, (_, { name }) => {
    draw();
    if (name !== "focus") target().focus();
  });
  const buttons = [yes, no].map((label, row) => {
    const each = button(label, "", () => {
      keyboard.press({ name: "focus", row });
      keyboard.press({ name: "submit" });
    });
    // The focus waits for the click. Moving it clears what was typed, and the button would shift under the pointer.
    each.onmousedown = (event) => event.preventDefault();
    each.onfocus = () => row !== keyboard.state.cursor && keyboard.press({ name: "focus", row });
    return each;
  });
  const group = el("div", { class: "hp-confirm", role: "group", tabindex: -1, ...frame.labelled }, buttons);
  const typed = el("p", { class: "hp-hint", role: "status" });
  const target = (): HTMLElement => buttons[keyboard.state.cursor] ?? group;

  function draw(): void {
    const { cursor, text } = keyboard.state;
    for (const [row, each] of buttons.entries()) each.className = row === cursor ? "hp-primary" : "";
    fill(typed, text && frame.words.typed(text));
  }

  group.onkeydown = (event) => {
    const key = keyOf(event);
    if (!key || /^(?:page|home|end)/.test(key.name)) return;
    event.preventDefault();
    keyboard.press(event.key === " " ? { name: "space", row: keyboard.state.cursor } : key);
  };

  draw();
  return { body: typed, buttons: group, target, submit: () => keyboard.press({ name: "submit" }) };
}
