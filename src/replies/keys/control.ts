/**
 * What keys mean for a control, decided once for every host. All of it is pure: a host keeps the state, passes in each
 * key with the time, and draws the state that comes back.
 *
 *     const keys = keysFor(input, locale);
 *     let state = keys.start(now, wholeViewIsOnScreen);
 *     const step = keys.press(state, { name: "text", text: "b" }, now);
 *     state = step.state;          // draw `shown`, `cursor`, `ticked` and `text`, and show `step.notice`
 *     keys.willSend(state);        // what Enter would send, to show beforehand
 *     if (step.sent) return step.sent.reply;
 *
 * The rules:
 * - Only `enter` and `submit` answer. Typed text is read as a whole, and text that names no option selects none.
 * - Nothing answers in the first `SETTLING_MS`. Other keys work from the start, so a word is never cut in two.
 * - No default is selected until the person can have seen the whole view. Start with `false`, then press `seen`.
 *
 * A host with native controls keeps them, and reports what they did:
 * - A radio or checkbox that changes is `pick`. A Yes or No button is `focus` and then `submit`.
 * - A checkbox or a Yes or No button that Tab reaches is `focus`, and Space on any row is `space`.
 * - A filter or text field that changes is `edit`, and the field of the free response is `write`.
 * - Keys on a radio, a checkbox or a Yes or No button come here as they are, with the browser's own action prevented.
 *   That includes Enter, which would otherwise press whichever button has the focus.
 */
import type { Locale } from "../../common/locale.ts";
import { keyWording } from "../../locales/replies.ts";
import { confirmRules } from "./confirm.ts";
import { multiselectRules } from "./multiselect.ts";
import { selectRules } from "./select.ts";
import { settlingFrom, tooEarly } from "./settling.ts";
import type { Key, KeyedInput, KeyState, KeyStep, Rules, WillSend } from "./state.ts";
import { textRules } from "./text.ts";
import { withWays } from "./ways.ts";

export interface Keys {
  /** `now` is in milliseconds, on any clock that the host keeps to. */
  start(now: number, seen?: boolean): KeyState;
  press(state: KeyState, key: Key, now: number): KeyStep;
  willSend(state: KeyState): WillSend;
}

export function keysFor(input: KeyedInput, locale: Locale): Keys {
  const own = rulesFor(input, locale);
  const rules = input.ways ? withWays(own, input, locale) : own;
  const words = keyWording[locale];
  const shown = "options" in input ? input.options : [];

  function seen(state: KeyState, now: number): KeyState {
    return { ...state, ...(!state.touched && rules.preset), ...settlingFrom(now), seen: true };
  }

  function willSend(state: KeyState, submitted = false): WillSend {
    const waits = !state.seen && !state.touched && input.default !== undefined;
    return waits ? { is: "nothing", why: words.unseen } : rules.willSend(state, submitted);
  }

  function send(state: KeyState, submitted: boolean, now: number): KeyStep {
    const sent = willSend(state, submitted);
    const later = tooEarly(state, now);
    if (later) {
      // The row stays selected, but its name is cleared, so that typing it again does not give "yy".
      const named = sent.is === "option" && !("filter" in input && input.filter);
      return { state: { ...state, ...later, text: named ? "" : state.text }, notice: words.tooEarly };
    }
    return sent.is === "nothing" ? { state: { ...state, ...sent.next }, notice: sent.why } : { state, sent };
  }

  /** Space does what it does in any native control, unless it is part of what is being typed. */
  function spaceOn(row: number, { text, touched, cursor }: KeyState): Key {
    if (text === "" && input.control === "select") return { name: "pick", row };
    // It presses only a button that the person moved to. On a default, it may be meant to scroll or to start a sentence.
    if (text === "" && input.control === "confirm" && touched && cursor !== -1) return { name: "submit" };
    return { name: "text", text: " " };
  }

  return {
    willSend,
    start(now, isSeen = true) {
      const flags = { touched: false, typing: false, writing: false, armed: false, seen: false };
      const cursor = input.control === "multiselect" ? 0 : -1;
      const typed = { text: input.draft ?? "", draft: "" };
      const state = { ...flags, ...typed, ...settlingFrom(now), shown, cursor, way: -1, ticked: new Set<string>() };
      return isSeen ? seen(state, now) : state;
    },
    press(state, pressed, now) {
      const key = pressed.name === "space" ? spaceOn(pressed.row, state) : pressed;
      // The default is as new to the person as a control that has just appeared.
      if (key.name === "seen") return { state: state.seen ? state : seen(state, now) };
      // Going back answers nothing, so it need not wait. Over a list, Esc first clears what was typed.
      if (key.name === "escape" && input.back && (input.control === "text" || state.text === ""))
        return { state, sent: { is: "option", reply: { defer: true, back: true, typed: state.text }, said: "" } };
      const newline = input.control === "text" && input.multiline && !state.armed;
      if (key.name === "enter" && newline) return rules.press(state, { name: "text", text: "\n" });
      if (key.name === "enter" || key.name === "submit") return send(state, key.name === "submit", now);
      return rules.press({ ...state, armed: false }, key);
    },
  };
}

function rulesFor(input: KeyedInput, locale: Locale): Rules {
  if (input.control === "select") return selectRules(input, locale);
  if (input.control === "multiselect") return multiselectRules(input, locale);
  return input.control === "confirm" ? confirmRules(input, locale) : textRules(input, locale);
}
