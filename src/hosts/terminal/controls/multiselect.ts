import type { Locale } from "../../../common/locale.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { rangeText } from "../../../stops/questions/common.ts";
import type { MultiselectInput, Option } from "../../../stops/spec/prompt.ts";
import type { Key } from "../keys.ts";
import { type KeyControl, moved, type Step } from "./control.ts";
import { type Editor, edit, editorOf, textOf } from "./editor.ts";
import { longestKey, optionLines } from "./option-lines.ts";
import { begins, naming, narrowing, searchLine } from "./search.ts";

interface State {
  readonly shown: readonly Option[];
  /** -1 for no row. */
  readonly cursor: number;
  readonly typed: Editor;
  readonly ticked: ReadonlySet<string>;
}

/** More labels than this would bury the transcript, so the rest are counted. */
const SUMMARY_LABELS = 12;

export function multiselect(input: MultiselectInput, locale: Locale): KeyControl<State> {
  const { options, min, max, filter } = input;
  const words = terminalWording[locale];
  const narrow = narrowing(options);
  const name = naming(options, locale);
  const keyWidth = longestKey(options);
  const start: State = { shown: options, cursor: 0, typed: editorOf(), ticked: new Set(input.default) };

  /** Ticks these, or unticks them if they all are. */
  function toggle(state: State, these: readonly Option[]): Step<State> {
    const ticked = new Set(state.ticked);
    const all = these.every(({ value }) => ticked.has(value));
    for (const { value } of these) ticked[all ? "delete" : "add"](value);
    const next = { ...state, typed: filter ? state.typed : editorOf() };
    return ticked.size > max ? { state: next, notice: words.atMost(max) } : { state: { ...next, ticked } };
  }

  function type(state: State, key: Key): Step<State> {
    const typed = edit(state.typed, key);
    const text = textOf(typed);
    if (text === textOf(state.typed)) return { state: { ...state, typed } };
    if (filter) return { state: { ...state, typed, shown: narrow(text), cursor: 0 } };
    const { cursor, ambiguity } = name(text);
    const lost = cursor === -1 && !begins(options, text);
    return { state: { ...state, typed, cursor }, notice: ambiguity ?? (lost ? words.noMatch(text) : undefined) };
  }

  function send(state: State): Step<State> {
    const chosen = options.filter(({ value }) => state.ticked.has(value));
    if (chosen.length < min) return { state, notice: words.atLeast(min) };
    // Whoever types a key and then Enter means that option, and would not notice that it was left out.
    const typedFor = textOf(state.typed) !== "" && (chosen.length === 0 || !filter);
    if (typedFor) return { state, notice: words.tickFirst };
    const untouched = input.default !== undefined && state.ticked === start.ticked;
    const labels = chosen.slice(0, SUMMARY_LABELS).map(({ label }) => label);
    if (chosen.length > labels.length) labels.push(`+${words.more(chosen.length - labels.length)}`);
    const reply = untouched ? ({ default: true } as const) : { value: chosen.map(({ value }) => value) };
    return { state, done: { reply, summary: labels.join(", ") || words.none } };
  }

  return {
    start,
    resume: (state) => state,
    press(state, key) {
      if (key.name === "enter") return send(state);
      if (key.name === "escape") return { state: { ...start, ticked: state.ticked } };
      if (key.name === "all") return toggle(state, state.shown);
      if (key.text === " ") {
        const option = state.shown[state.cursor];
        return option ? toggle(state, [option]) : { state };
      }
      const cursor = moved(state.cursor, state.shown.length, key);
      if (cursor === undefined) return type(state, key);
      return { state: { ...state, cursor, typed: filter ? state.typed : editorOf() } };
    },
    draw({ shown, cursor, typed, ticked }, look) {
      const { paint, glyphs } = look;
      const at = (row: number): string[] => {
        const option = shown[row];
        if (!option) return [];
        const box = ticked.has(option.value) ? paint("green", glyphs.ticked) : paint("dim", glyphs.unticked);
        const marker = `${row === cursor ? paint("cyan", glyphs.pointer) : " "} ${box}`;
        return optionLines(marker, filter ? { ...option, key: undefined } : option, row === cursor, look, keyWidth);
      };
      const { keys } = words;
      const loose = cursor === -1 && textOf(typed) !== "" ? searchLine(typed, "", look) : undefined;
      const range = rangeText(min || undefined, max < options.length ? max : undefined, locale);
      return {
        status: filter ? searchLine(typed, words.shown(shown.length, options.length), look, keys.filter) : loose,
        rows: { count: shown.length, at },
        focus: Math.max(cursor, 0),
        hints: [
          words.ticked(ticked.size) + (range ? ` (${range})` : ""),
          `${glyphs.upDown} ${keys.move}`,
          keys.tick,
          shown.length <= max && keys.all,
          keys.send,
        ],
      };
    },
  };
}
