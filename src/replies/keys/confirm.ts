import type { Locale } from "../../common/locale.ts";
import { menuWording } from "../../locales/menu.ts";
import { keyWording } from "../../locales/replies.ts";
import type { ConfirmInput } from "../../stops/spec/prompt.ts";
import { yesOrNo } from "../yes-no.ts";
import { edited, type KeyState, type KeyStep, type Rules } from "./state.ts";

const YES = 0;
const NO = 1;

/**
 * `y` moves, and Enter answers. If `y` answered, "yikes" would approve, and an Enter pressed out of habit would land
 * on the next prompt.
 */
export function confirmRules(input: ConfirmInput, locale: Locale): Rules {
  const { yes, no, yesNo } = menuWording[locale];
  const rowOf = (choice: boolean | undefined): number => (choice === undefined ? -1 : choice ? YES : NO);
  const at = (state: KeyState, cursor: number, text = ""): KeyStep => ({
    state: { ...state, cursor, text, touched: true },
  });

  return {
    preset: { cursor: rowOf(input.default) },
    press(state, key) {
      const { name } = key;
      if (key.name === "pick") return at(state, key.row);
      if (key.name === "focus") return key.row === state.cursor ? { state } : at(state, key.row);
      if (name === "escape") return at(state, -1);
      if (name === "left" || name === "up") return at(state, state.cursor === YES ? NO : YES);
      if (name === "right" || name === "down" || name === "tab") return at(state, state.cursor === NO ? YES : NO);
      const text = edited(state.text, key);
      return text === state.text ? { state } : at(state, rowOf(yesOrNo(text, locale)), text);
    },
    willSend({ cursor, touched }) {
      if (cursor === -1) return { is: "nothing", why: keyWording[locale].yesOrNo(yesNo) };
      const value = cursor === YES;
      return { is: "option", reply: touched ? { value } : { default: true }, said: value ? yes : no };
    },
  };
}
