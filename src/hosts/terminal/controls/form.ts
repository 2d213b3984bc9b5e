import type { Locale } from "../../../common/locale.ts";
import { keyWording } from "../../../locales/replies.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { type Settling, settlingFrom, tooEarly } from "../../../replies/keys/settling.ts";
import type { FormField, FormInput } from "../../../stops/spec/prompt.ts";
import { hang, inline, type Look, widthOf, wrapped } from "../look.ts";
import { type KeyControl, rowsOf, type Step } from "./control.ts";
import { type Editor, edit, editorOf, textOf } from "./editor.ts";
import { editorLines } from "./editor-lines.ts";
import { choicesOf, expectation, faultOf, formValue, shownValue } from "./fields.ts";
import { radio } from "./option-lines.ts";

interface State extends Settling {
  readonly seen: boolean;
  readonly editors: readonly Editor[];
  /** The field being filled in. One past the last is the review. */
  readonly at: number;
}

export function form({ fields }: FormInput, locale: Locale): KeyControl<State> {
  const words = terminalWording[locale];
  const labelWidth = fields.reduce((widest, { label }) => Math.max(widest, widthOf(inline(label))), 0);

  function send(state: State, now: number): Step<State> {
    const raws = state.editors.map(textOf);
    const later = tooEarly(state, now);
    if (later) return { state: { ...state, ...later }, notice: keyWording[locale].tooEarly };
    if (!state.seen && raws.join("") === "") return { state, notice: keyWording[locale].unseen };
    for (const [at, field] of fields.entries()) {
      const notice = faultOf(field, raws[at] ?? "", locale);
      if (notice) return { state: { ...state, at }, notice };
    }
    const filled = fields.map((field, at) => `${field.label}: ${shownValue(field, raws[at] ?? "", locale) || "-"}`);
    return { state, sent: { is: "text", reply: { value: formValue(fields, raws, locale) }, said: filled.join("\n") } };
  }

  function cycled(field: FormField, raw: string, by: 1 | -1): Editor {
    const choices = choicesOf(field, locale);
    const now = choices.indexOf(shownValue(field, raw, locale));
    return editorOf(choices.at(now === -1 ? Math.min(by, 0) : (now + by) % choices.length));
  }

  /** A field's lines, and which of them holds the caret. */
  function fieldLines(field: FormField, editor: Editor, active: boolean, look: Look): [string[], number] {
    const { paint, glyphs } = look;
    const beside = labelWidth + 4 <= look.width / 2;
    const label = wrapped(field.label, look.width - 2).map((line) => paint(active ? "bold" : "dim", line));
    const head = hang(active ? `${paint("cyan", glyphs.pointer)} ` : "  ", label);
    const indent = " ".repeat(beside ? labelWidth + 4 : 4);
    const width = look.width - indent.length;
    const dim = (text: string): string[] => wrapped(text, width).map((line) => paint("dim", line));

    const raw = textOf(editor);
    const shown = shownValue(field, raw, locale);
    const fallback = raw === "" && shown !== "" ? `${shown} (${words.default})` : "";
    const { lines, caret } = active
      ? editorLines(editor, width, look, fallback)
      : { lines: raw === "" ? dim(fallback || "-") : wrapped(shown, width), caret: 0 };
    if (active) lines.push(...(field.description ? dim(field.description) : []), ...dim(expectation(field, locale)));
    if (!beside) return [[...head, ...hang(indent, lines)], head.length + caret];
    const lead = head.join(" ");
    return [hang(lead + indent.slice(widthOf(lead)), lines), caret];
  }

  return {
    start: (now, seen) => ({ editors: fields.map(() => editorOf()), at: 0, seen, ...settlingFrom(now) }),
    seen: (state, now) => ({ ...state, seen: true, ...settlingFrom(now) }),
    resume(state, now, refusal) {
      const at = fields.findIndex(({ name }) => refusal?.fields?.some((fault) => fault.name === name));
      return { ...state, at: refusal ? Math.max(at, 0) : state.at, ...settlingFrom(now) };
    },
    press(state, key, now) {
      const { editors, at } = state;
      const { name } = key;
      if (name === "up" || name === "backTab" || name === "escape")
        return { state: { ...state, at: Math.max(at - 1, 0) } };
      const [field, editor] = [fields[at], editors[at]];
      if (!field || !editor) return name === "enter" ? send(state, now) : { state };
      if (name === "enter" || name === "tab" || name === "down") {
        const notice = faultOf(field, textOf(editor), locale);
        return notice ? { state, notice } : { state: { ...state, at: at + 1 } };
      }
      const choices = choicesOf(field, locale);
      const cycles = choices.length > 0 && (name === "left" || name === "right");
      const changed = cycles ? cycled(field, textOf(editor), name === "left" ? -1 : 1) : edit(editor, key);
      return { state: { ...state, editors: editors.with(at, changed) } };
    },
    draw({ editors, at }, look) {
      const field = fields[at];
      const rows: string[][] = [];
      let focus = 0;
      for (const [index, each] of fields.entries()) {
        const [lines, caret] = fieldLines(each, editors[index] ?? editorOf(), index === at, look);
        if (index === at) focus = rows.length + caret;
        for (const line of lines) rows.push([line]);
      }
      rows.push([`${radio(!field, look)} ${look.paint(field ? "dim" : "bold", words.send)}`]);
      const { keys } = words;
      const back = at > 0 && `${look.glyphs.up} ${keys.previous}`;
      const change = field && choicesOf(field, locale).length > 0 && `${look.glyphs.leftRight} ${keys.change}`;
      return {
        rows: rowsOf(rows),
        focus: field ? focus : rows.length - 1,
        hints: field ? [change, keys.next, back] : [words.review, keys.send, back],
      };
    },
  };
}
