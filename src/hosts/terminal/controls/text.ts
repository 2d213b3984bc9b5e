import type { Locale } from "../../../common/locale.ts";
import { menuWording } from "../../../locales/menu.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { limitsText } from "../../../stops/questions/text-limits.ts";
import type { Reply, TextInput } from "../../../stops/spec/prompt.ts";
import { type KeyControl, rowsOf, type Step } from "./control.ts";
import { type Editor, edit, editorOf, textOf } from "./editor.ts";
import { editorLines } from "./editor-lines.ts";
import { radio } from "./option-lines.ts";

interface State {
  readonly editor: Editor;
  /** Multi-line text is sent from a row of its own, since Enter starts a line. */
  readonly onSend: boolean;
}

/** What it means to leave the text empty, if anything. */
export function emptyReply(input: TextInput): Reply | undefined {
  if (input.default !== undefined) return { default: true };
  return input.optional ? { value: "" } : undefined;
}

export function text(input: TextInput, locale: Locale): KeyControl<State> {
  const { multiline, secret, declinable } = input;
  const words = terminalWording[locale];
  const start: State = { editor: editorOf(), onSend: false };

  function send(state: State): Step<State> {
    const typed = textOf(state.editor);
    const empty = typed.trim() === "";
    const reply = empty ? emptyReply(input) : { text: typed };
    if (!reply) return { state: start, notice: words.nothingTyped };
    const summary = secret ? words.hidden : (empty ? input.default : typed.trimEnd()) || words.none;
    return { state, done: { reply, summary } };
  }

  return {
    start,
    resume: ({ editor }) => (secret ? start : { editor, onSend: false }),
    press(state, key) {
      const { editor, onSend } = state;
      if (key.name === "escape" && declinable) {
        return { state, done: { reply: { value: false }, summary: menuWording[locale].no } };
      }
      if (key.name === "enter" && (onSend || !multiline)) return send(state);
      if (multiline && key.name === "tab") return { state: { editor, onSend: !onSend } };
      if (multiline && key.name === "down" && !editor.after.includes("\n")) return { state: { editor, onSend: true } };
      if (onSend && key.name === "up") return { state: { editor, onSend: false } };
      if (key.name === "right" && textOf(editor) === "" && !secret) {
        return { state: { editor: editorOf(input.default), onSend: false } };
      }
      const typed = key.name === "enter" ? ({ name: "text", text: "\n" } as const) : key;
      return { state: { editor: edit(editor, typed, multiline), onSend: false } };
    },
    draw({ editor, onSend }, look) {
      // A secret shows that something is typed, and not how much.
      const shown = secret && textOf(editor) !== "" ? editorOf(look.glyphs.mask.repeat(8)) : editor;
      const fallback = input.default ? `${secret ? words.hidden : input.default} (${words.default})` : undefined;
      const placeholder = fallback ?? (input.optional ? `(${words.optional})` : "");
      const { lines, caret } = editorLines(shown, look.width, look, placeholder);
      if (multiline) lines.push(`${radio(onSend, look)} ${look.paint(onSend ? "bold" : "dim", words.send)}`);
      const { keys } = words;
      return {
        rows: rowsOf(lines.map((line) => [line])),
        focus: onSend ? lines.length - 1 : caret,
        hints: [
          limitsText(input, locale),
          ...(multiline && !onSend ? [keys.newline, keys.finish] : [keys.send]),
          declinable && keys.decline,
        ],
      };
    },
  };
}
