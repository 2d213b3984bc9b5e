import type { Locale } from "../../../common/locale.ts";
import { keysFor } from "../../../replies/keys/control.ts";
import { settlingFrom } from "../../../replies/keys/settling.ts";
import type { KeyedInput, KeyState, Key as Meaning, WillSend } from "../../../replies/keys/state.ts";
import type { Key } from "../key-names.ts";
import type { Look } from "../look.ts";
import type { KeyControl, Picture, Step } from "./control.ts";
import { type Editor, edit, editorOf, textOf } from "./editor.ts";

/** The shared state, and the two things that a browser would keep by itself: the caret and the focus. */
interface State {
  readonly keys: KeyState;
  /** How much of the text is after the caret. */
  readonly tail: number;
  /** Multi-line text is sent from a row of its own, since Enter starts a line. */
  readonly onSend: boolean;
}

export type Drawn = KeyState & { readonly editor: Editor; readonly onSend: boolean; readonly willSend: WillSend };
export type Draw = (state: Drawn, look: Look) => Picture;

const LIST_KEYS = new Set(["up", "down", "tab", "backTab", "home", "end", "pageUp", "pageDown"]);
const WAY_KEYS = new Set(["up", "down", "tab", "backTab"]);

/** A control whose keys `src/replies/keys/` reads. This adds only a text editor, and `draw`. */
export function keyed(input: KeyedInput, locale: Locale, draw: Draw): KeyControl<State> {
  const keys = keysFor(input, locale);
  const field = input.control === "text" ? input : undefined;

  function editorIn({ keys: { text }, tail }: State): Editor {
    const caret = Math.max(text.length - tail, 0);
    return { before: text.slice(0, caret), after: text.slice(caret) };
  }

  /** Whether a key goes to the control. The others go to the editor. */
  function isShared({ name }: Key, { writing, text }: KeyState, { before, after }: Editor): boolean {
    if (name === "enter" || name === "escape") return true;
    if (name === "text") return after === "";
    if (name === "backspace") return text === "";
    if (field) return input.ways !== undefined && WAY_KEYS.has(name);
    if (writing) return name === "up" && !before.includes("\n");
    if (name === "left" || name === "right") return input.control === "confirm";
    return LIST_KEYS.has(name) || (name === "all" && input.control === "multiselect");
  }

  function tell(state: State, meaning: Meaning, now: number, tail = state.tail): Step<State> {
    const step = keys.press(state.keys, meaning, now);
    return { ...step, state: { keys: step.state, tail: step.state.text ? tail : 0, onSend: false } };
  }

  return {
    start: (now, seen) => ({ keys: keys.start(now, seen), tail: 0, onSend: false }),
    seen: (state, now) => ({ ...state, keys: keys.press(state.keys, { name: "seen" }, now).state }),
    resume: (state, now) => ({ ...state, keys: { ...state.keys, ...settlingFrom(now), armed: false }, onSend: false }),
    press(state, key, now) {
      const editor = editorIn(state);
      const { name } = key;
      if (name === "editor" && input.editor)
        return { state, sent: { is: "text", reply: { defer: true, editor: true, typed: textOf(editor) }, said: "" } };
      if (field?.multiline) {
        const { onSend } = state;
        if (name === "tab" || (name === "up" && onSend)) return { state: { ...state, onSend: !onSend } };
        if (name === "down" && !editor.after.includes("\n")) return { state: { ...state, onSend: true } };
        if (name === "enter" && !onSend) return this.press(state, { name: "text", text: "\n" }, now);
        if (name === "enter") {
          const step = tell(state, { name: "submit" }, now);
          return { ...step, state: { ...step.state, onSend } };
        }
      }
      if (isShared(key, state.keys, editor)) return tell(state, key as Meaning, now);
      const copies = name === "right" && state.keys.text === "" && field && !field.secret;
      const changed = copies ? editorOf(field.default) : edit(editor, key, field?.multiline);
      return tell(state, { name: "edit", text: textOf(changed) }, now, changed.after.length);
    },
    draw: (state, look) =>
      draw({ ...state.keys, editor: editorIn(state), onSend: state.onSend, willSend: keys.willSend(state.keys) }, look),
  };
}
