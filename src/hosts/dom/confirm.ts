import { menuWording } from "../../locales/menu.ts";
import type { ConfirmInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el } from "./element.ts";

export function confirmControl(input: ConfirmInput, frame: Frame): Widget {
  const { yes, no, yesNo } = menuWording[frame.locale];
  const buttons = [true, false].map((value) => {
    const label = value ? yes : no;
    const preset = value === input.default;
    return button(label, preset ? "hp-primary" : "", () => frame.send(preset ? { default: true } : { value }, label));
  });
  const group = el("div", { class: "hp-confirm", role: "group", tabindex: -1, ...frame.labelled }, buttons);
  // These keys only move the focus, so a stray letter answers nothing.
  group.onkeydown = ({ key }) => {
    const index = Math.max(yesNo.indexOf(key.toLowerCase()), ["ArrowLeft", "ArrowRight"].indexOf(key));
    buttons[index]?.focus();
  };
  return {
    buttons: group,
    target: () => (input.default === undefined ? group : buttons[input.default ? 0 : 1]),
    submit: () => frame.complain(frame.words.chooseOne),
  };
}
