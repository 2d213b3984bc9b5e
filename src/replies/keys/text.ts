import type { Locale } from "../../common/locale.ts";
import { menuWording } from "../../locales/menu.ts";
import { keyWording } from "../../locales/replies.ts";
import { wayWording } from "../../locales/ways.ts";
import type { Reply, TextInput } from "../../stops/spec/prompt.ts";
import { edited, type Rules, type StepExtras } from "./state.ts";

/** What it means to leave the text empty, if anything. */
export function emptyReply(input: TextInput): Reply | undefined {
  if (input.default !== undefined) return { default: true };
  return input.optional ? { value: "" } : undefined;
}

/** A no to a phrase is final, so Esc only offers it. A slow link can also turn an arrow key into an Esc. */
export function textRules(input: TextInput & StepExtras, locale: Locale): Rules {
  const words = keyWording[locale];
  return {
    press(state, key) {
      if (key.name === "escape" && input.declinable)
        return { state: { ...state, armed: true }, notice: words.declining };
      const text = edited(state.text, key);
      return { state: { ...state, text, touched: text.trim() !== "" } };
    },
    willSend({ text, armed }) {
      if (armed) return { is: "option", reply: { value: false }, said: menuWording[locale].no };
      if (input.code) return { is: "text", reply: { text }, said: wayWording[locale].edited };
      const empty = text.trim() === "";
      const reply = empty ? emptyReply(input) : { text };
      if (!reply) return { is: "nothing", why: words.nothingTyped, next: { text: "" } };
      const said = input.secret ? words.hidden : (empty ? input.default : text.trimEnd()) || words.none;
      return { is: "text", reply, said };
    },
  };
}
