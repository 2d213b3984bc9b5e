import type { Locale } from "../../common/locale.ts";
import { quote } from "../../common/messages.ts";
import { keyWording } from "../../locales/replies.ts";
import type { MultiselectInput, Option } from "../../stops/spec/prompt.ts";
import { halfWidth } from "../half-width.ts";
import { moved, plain, searcher } from "./list.ts";
import { edited, type KeyState, type KeyStep, type Rules } from "./state.ts";

/** More labels than this would bury the transcript, so the rest are counted. */
const SAID_LABELS = 12;

/** Space ticks a row that the person has moved to or named in full. Anywhere else it is part of the text. */
export function multiselectRules(input: MultiselectInput, locale: Locale): Rules {
  const { options, min, max, filter } = input;
  const words = keyWording[locale];
  const search = searcher(input, locale);

  /** Ticks these, or unticks them if they all are. */
  function toggle(state: KeyState, these: readonly Option[]): KeyStep {
    const ticked = new Set(state.ticked);
    const all = these.every(({ value }) => ticked.has(value));
    for (const { value } of these) ticked[all ? "delete" : "add"](value);
    const next = { ...state, text: filter ? state.text : "", typing: false };
    return ticked.size > max
      ? { state: next, notice: words.atMost(max) }
      : { state: { ...next, ticked, touched: true } };
  }

  /** With "unit" and "unit tests", the first Space after "unit" may be on its way to the longer label. */
  function continuesLabel({ text, shown, typing }: KeyState): boolean {
    const start = `${plain(text)} `;
    return typing && !/\s$/.test(text) && shown.some(({ label }) => plain(label).startsWith(start));
  }

  return {
    preset: { ticked: new Set(input.default) },
    press(state, key) {
      const { shown, cursor } = state;
      if (key.name === "escape") return { state: { ...state, shown: options, cursor: 0, text: "", typing: false } };
      if (key.name === "focus")
        return { state: { ...state, cursor: key.row, text: filter ? state.text : "", typing: false } };
      if (key.name === "all") return toggle(state, shown);
      if (key.name === "pick") return toggle({ ...state, cursor: key.row }, shown.slice(key.row, key.row + 1));
      const option = shown[cursor];
      if (option && key.name === "text" && halfWidth(key.text) === " " && !continuesLabel(state)) {
        // A name that has been ticked makes way for the next one.
        const cleared = state.typing && { shown: options, cursor: options.indexOf(option), text: "" };
        return toggle({ ...state, ...cleared }, [option]);
      }
      const to = moved(cursor, shown.length, key);
      if (to !== undefined) return { state: { ...state, cursor: to, text: filter ? state.text : "", typing: false } };
      const text = edited(state.text, key);
      if (text === state.text) return { state };
      const { ambiguity, ...found } = search(text);
      return { state: { ...state, ...found, text, typing: text !== "" }, notice: ambiguity };
    },
    willSend({ ticked, text, typing, shown, cursor, touched, armed }, submitted) {
      const chosen = options.filter(({ value }) => ticked.has(value));
      // Whoever types a name and then Enter means that option, and would not notice that it was left out.
      if (text.trim() && (chosen.length === 0 || (typing && !(submitted && filter)))) {
        const found = filter ? shown.length > 0 : cursor !== -1;
        return { is: "nothing", why: found ? words.tickFirst : words.noMatch(quote(text.trim())) };
      }
      if (chosen.length < min) return { is: "nothing", why: words.atLeast(min) };
      const preset = !touched && input.default !== undefined;
      if (filter && chosen.length === 0 && !(preset || armed || submitted)) {
        return { is: "nothing", why: words.noneTicked, next: { armed: true } };
      }
      const labels = chosen.slice(0, SAID_LABELS).map(({ label }) => label);
      if (chosen.length > labels.length) labels.push(words.more(chosen.length - labels.length));
      const reply = preset ? ({ default: true } as const) : { value: chosen.map(({ value }) => value) };
      return { is: "options", reply, said: labels.join(", ") || words.none };
    },
  };
}
