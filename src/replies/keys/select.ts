import { isObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { quote } from "../../common/messages.ts";
import { keyWording } from "../../locales/replies.ts";
import type { SelectInput } from "../../stops/spec/prompt.ts";
import { halfWidth } from "../half-width.ts";
import { readTypedSelection } from "../select.ts";
import { moved, searcher } from "./list.ts";
import { edited, type Key, type KeyState, type KeyStep, type Rules } from "./state.ts";

/** Typing moves to the row that all of the text names, so "abort" passes over [A] and ends on neither option. */
export function selectRules(input: SelectInput, locale: Locale): Rules {
  const { options, free, filter } = input;
  const words = keyWording[locale];
  const search = searcher(input, locale);
  const onFree = ({ cursor, shown }: KeyState): boolean => cursor === shown.length;
  const writing = (text: string): Partial<KeyState> => ({
    shown: options,
    cursor: options.length,
    text,
    writing: true,
    touched: true,
  });

  function goTo(state: KeyState, cursor: number): KeyState {
    const responds = state.writing || (onFree(state) && state.text !== "");
    const draft = responds ? state.text : state.draft;
    if (free && cursor === state.shown.length) return { ...state, ...writing(draft) };
    return { ...state, cursor, draft, text: filter && !responds ? state.text : "", writing: false, touched: true };
  }

  function type(state: KeyState, text: string): KeyStep {
    if (free && halfWidth(text) === "?") return { state: { ...state, ...writing(state.draft) } };
    const { shown, cursor, ambiguity } = search(text);
    const responds = cursor === -1 && free && !filter && isObject(readTypedSelection(input, text, locale).value);
    return {
      state: { ...state, text, shown, cursor: responds ? shown.length : cursor, touched: true },
      notice: ambiguity,
    };
  }

  function press(state: KeyState, key: Key): KeyStep {
    if (key.name === "write") return { state: free ? { ...state, ...writing(key.text) } : state };
    if (key.name === "pick") return { state: goTo(state, key.row) };
    if (key.name === "escape" || (key.name === "backspace" && state.writing && state.text === "")) {
      return { state: { ...goTo(state, -1), shown: options, text: "", cursor: state.writing ? state.cursor : -1 } };
    }
    const to = moved(state.cursor, state.shown.length + (free ? 1 : 0), key);
    if (to !== undefined) return { state: goTo(state, to) };
    const text = edited(state.text, key);
    if (text === state.text) return { state };
    return state.writing ? { state: { ...state, text } } : type(state, text);
  }

  return {
    preset: { cursor: options.findIndex(({ value }) => value === input.default) },
    press,
    willSend(state) {
      const { shown, cursor, touched } = state;
      const option = shown[cursor];
      const text = state.text.trim();
      if (option)
        return { is: "option", reply: touched ? { value: option.value } : { default: true }, said: option.label };
      if (onFree(state)) {
        if (text) return { is: "free", reply: { value: { freeText: text } }, said: text };
        return {
          is: "nothing",
          why: state.writing || !state.draft ? words.nothingTyped : "",
          next: writing(state.draft),
        };
      }
      if (!text) return { is: "nothing", why: filter ? words.nothingFiltered : words.nothingChosen };
      const unnamed = filter && shown.length > 0 ? words.pickMatch : words.noMatch(quote(text));
      return { is: "nothing", why: search(text).ambiguity ?? unnamed };
    },
  };
}
