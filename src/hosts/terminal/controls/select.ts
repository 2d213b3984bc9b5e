import { isObject } from "../../../common/json.ts";
import type { Locale } from "../../../common/locale.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { readTypedSelection } from "../../../replies/select.ts";
import type { Option, SelectInput } from "../../../stops/spec/prompt.ts";
import type { Key } from "../keys.ts";
import { type KeyControl, moved, type Step } from "./control.ts";
import { type Editor, edit, editorOf, textOf } from "./editor.ts";
import { editorLines } from "./editor-lines.ts";
import { longestKey, optionLines, radio } from "./option-lines.ts";
import { begins, naming, narrowing, searchLine } from "./search.ts";

interface State {
  readonly shown: readonly Option[];
  /** -1 for no row. The free response is the row after the options. */
  readonly cursor: number;
  readonly touched: boolean;
  readonly typed: Editor;
  /** The free response, which is kept while it is closed. */
  readonly draft: Editor;
  readonly writing: boolean;
}

/**
 * Only Enter answers. Typing moves to the option that all of the typed text names, so "abort" passes over [A] and
 * [B] and ends on neither.
 */
export function select(input: SelectInput, locale: Locale): KeyControl<State> {
  const { options, free, filter } = input;
  const words = terminalWording[locale];
  const narrow = narrowing(options);
  const name = naming(options, locale);
  const keyWidth = longestKey(options);
  const cursor = options.findIndex(({ value }) => value === input.default);
  const start: State = { shown: options, cursor, touched: false, typed: editorOf(), draft: editorOf(), writing: false };
  const open = (draft: Editor): State => ({ ...start, cursor: options.length, touched: true, draft, writing: true });
  const cleared = ({ draft }: State): State => ({ ...start, cursor: -1, touched: true, draft });

  function write(state: State, key: Key): Step<State> {
    const text = textOf(state.draft).trim();
    const leaves = key.name === "escape" || (key.name === "backspace" && textOf(state.draft) === "");
    if (leaves) return { state: { ...state, writing: false } };
    if (key.name === "up" && !state.draft.before.includes("\n")) return press({ ...state, writing: false }, key);
    if (key.name !== "enter") return { state: { ...state, draft: edit(state.draft, key) } };
    if (text === "") return { state, notice: words.nothingTyped };
    return { state, done: { reply: { value: { freeText: text } }, summary: text } };
  }

  function type(state: State, key: Key): Step<State> {
    const typed = edit(state.typed, key);
    const text = textOf(typed);
    if (text === textOf(state.typed)) return { state: { ...state, typed } };
    if (free && text === "?") return { state: open(state.draft) };
    if (text.trim() === "") return { state: text === "" ? cleared(state) : state };
    if (filter) {
      const shown = narrow(text);
      return { state: { ...state, typed, shown, cursor: shown.length > 0 ? 0 : -1, touched: true } };
    }
    const { cursor, ambiguity } = name(text);
    const next = { ...state, typed, cursor, touched: true };
    if (cursor !== -1 || ambiguity || begins(options, text)) return { state: next, notice: ambiguity };
    if (isProse(text)) return { state: open(continued(state.draft, text)) };
    return { state: next, notice: free ? undefined : words.noMatch(text) };
  }

  /** A lone letter or number is a slip, and not a free response. */
  function isProse(text: string): boolean {
    return !filter && isObject(readTypedSelection(input, text, locale).value);
  }

  function choose(state: State): Step<State> {
    const option = state.shown[state.cursor];
    const text = textOf(state.typed);
    if (option) {
      const reply = state.touched ? { value: option.value } : ({ default: true } as const);
      return { state, done: { reply, summary: option.label } };
    }
    if (state.cursor !== -1) return { state: open(state.draft) };
    if (text === "") return { state, notice: filter ? words.nothingFiltered : words.nothingChosen };
    const { ambiguity } = name(text);
    if (ambiguity) return { state, notice: ambiguity };
    return isProse(text) ? write(open(editorOf(text)), { name: "enter" }) : { state, notice: words.noMatch(text) };
  }

  function press(state: State, key: Key): Step<State> {
    if (state.writing) return write(state, key);
    if (key.name === "enter") return choose(state);
    if (key.name === "escape") return { state: cleared(state) };
    const to = moved(state.cursor, state.shown.length + (free ? 1 : 0), key);
    if (to === undefined) return type(state, key);
    return { state: { ...state, cursor: to, touched: true, typed: filter ? state.typed : editorOf() } };
  }

  return {
    start,
    resume: (state) => (state.writing ? state : cleared(state)),
    press,
    draw({ shown, cursor, typed, draft, writing }, look) {
      const listed = shown.length + (free ? 1 : 0);
      const editor = writing ? editorLines(draft, look.width - 6, look) : { lines: [], caret: 0 };
      const at = (row: number): string[] => {
        const option = shown[row] ?? (free && row === shown.length ? { ...free, key: "?" } : undefined);
        if (!option) return [`      ${editor.lines[row - listed]}`];
        const unkeyed = filter && row < shown.length ? { ...option, key: undefined } : option;
        return optionLines(radio(row === cursor, look), unkeyed, row === cursor, look, filter ? 0 : keyWidth);
      };
      const { keys } = words;
      const loose = cursor === -1 && textOf(typed) !== "" ? searchLine(typed, "", look) : undefined;
      return {
        status: filter ? searchLine(typed, words.shown(shown.length, options.length), look, keys.filter) : loose,
        rows: { count: listed + editor.lines.length, at },
        focus: writing ? listed + editor.caret : Math.max(cursor, 0),
        hints: writing
          ? [keys.send, keys.back]
          : [`${look.glyphs.upDown} ${keys.move}`, !filter && keys.pick, keys.choose],
      };
    },
  };
}

function continued(draft: Editor, text: string): Editor {
  const earlier = textOf(draft).trimEnd();
  return editorOf(earlier === "" ? text : `${earlier} ${text}`);
}
