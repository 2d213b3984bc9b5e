// The other ways to answer a tool call, and the keys and words that lead to them. `call-steps.ts` says what follows.
import type { Locale } from "../../common/locale.ts";
import { wayWording } from "../../locales/ways.ts";
import { fold } from "../../stops/spec/menu.ts";
import { halfWidth } from "../half-width.ts";
import type { KeyedInput, KeyState, Rules, Sent, Way } from "./state.ts";

const NO = 1;

/** What a whole typed line means, if it names a way or is a no with its reason. A phrase is never either. */
export function typedWay({ ways, phrase }: KeyedInput, text: string, locale: Locale): Sent | undefined {
  const word = fold(halfWidth(text));
  if (!ways || word === (phrase && fold(halfWidth(phrase)))) return undefined;
  const { names, because, noBecause } = wayWording[locale];
  const way = ways.find((each) => names[each].includes(word));
  if (way) return opening(way, locale);
  const note = because.test(text.trim()) && text.trim().replace(because, "").trim();
  return note ? { is: "text", reply: { value: false, note }, said: noBecause(note) } : undefined;
}

/** A way only opens a step. It is a deferral, so that it could answer nothing even if it reached the engine. */
export function opening(way: Way, locale: Locale): Sent {
  return { is: "option", reply: { defer: true, way }, said: wayWording[locale].labels[way] };
}

/** Adds the ways as rows under a yes or no, or under a phrase. Down reaches them from No, or from the phrase. */
export function withWays(rules: Rules, input: KeyedInput, locale: Locale): Rules {
  const { ways = [] } = input;
  const confirms = input.control === "confirm";
  const at = (state: KeyState, way: number): KeyState => ({
    ...state,
    way,
    cursor: confirms && way === -1 ? NO : -1,
    text: confirms ? "" : state.text,
    touched: true,
  });
  return {
    ...rules,
    press(state, key) {
      const { way, cursor } = state;
      const onLastAnswer = way !== -1 || !confirms || cursor === NO;
      if (onLastAnswer && (key.name === "down" || key.name === "tab"))
        return { state: at(state, way + 1 < ways.length ? way + 1 : -1) };
      if (way !== -1 && (key.name === "up" || key.name === "backTab")) return { state: at(state, way - 1) };
      const step = rules.press(state, key);
      const { reply } = (!step.state.armed && typedWay(input, step.state.text, locale)) || {};
      const named = reply?.way ? ways.indexOf(reply.way) : -1;
      return { ...step, state: { ...step.state, way: named, ...(confirms && reply?.note && { cursor: NO }) } };
    },
    willSend(state, submitted) {
      const way = ways[state.way];
      if (way) return opening(way, locale);
      return (!state.armed && typedWay(input, state.text, locale)) || rules.willSend(state, submitted);
    },
  };
}
