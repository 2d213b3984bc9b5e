// Passes the browser's events to `src/replies/keys`, which decides what they mean.
import { keysFor } from "../../replies/keys/control.ts";
import type { Key, KeyedInput, KeyState, Move, Sent } from "../../replies/keys/state.ts";
import type { Frame } from "./control.ts";

/** Tab is missing, since it always moves the browser's focus. */
const NAMES: Readonly<Record<string, Move | "enter" | "escape" | "backspace">> = {
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "home",
  End: "end",
  PageUp: "pageUp",
  PageDown: "pageDown",
};

/** Undefined for a key that belongs to the browser or to an input method. */
export function keyOf(event: KeyboardEvent): Key | undefined {
  const { key, ctrlKey, metaKey, altKey } = event;
  // Safari ends a composition before its Enter arrives, and marks that Enter only by its key code.
  if (event.isComposing || event.keyCode === 229) return undefined;
  // AltGr, and Option on a Mac, type characters.
  const typesCharacter = event.getModifierState("AltGraph") || (altKey && /^[^ -~]$/u.test(key));
  if ((ctrlKey || metaKey || altKey) && !typesCharacter && key !== "Enter") return undefined;
  const name = NAMES[key];
  if (name) return { name };
  return /^.$/u.test(key) ? { name: "text", text: key } : undefined;
}

/** Whether Enter in this text field is meant to send. In a multi-line one it starts a line, unless Ctrl or ⌘ is down. */
export function sendsField(event: KeyboardEvent): boolean {
  const field = event.target as HTMLElement;
  if (keyOf(event)?.name !== "enter") return false;
  return field.matches(event.shiftKey ? "input" : "input, [enterkeyhint]") || event.ctrlKey || event.metaKey;
}

export interface Keyboard {
  readonly state: KeyState;
  press(key: Key): void;
}

/** Keeps a control's state. `draw` is called after each key, and `send` for one that answers. */
export function keyboardFor(
  input: KeyedInput,
  frame: Frame,
  draw: (before: KeyState, key: Key) => void,
  send = ({ reply, said }: Sent): void => frame.send(reply, said),
): Keyboard {
  const keys = keysFor(input, frame.locale);
  const keyboard = {
    state: keys.start(0),
    press(key: Key): void {
      const before = keyboard.state;
      const { state, notice, sent } = keys.press({ ...before, ...frame.settling }, key, performance.now());
      keyboard.state = state;
      frame.settling = { readyAt: state.readyAt };
      frame.complain(notice || undefined);
      frame.markWay(state.way);
      draw(before, key);
      if (sent) send(sent);
    },
  };
  return keyboard;
}
