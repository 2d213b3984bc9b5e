// Says why a call was held or denied, in the same words for the person, the model and `holdpoint explain`.
import type { Block } from "../../../renderers/view.ts";
import type { Locale } from "../../common/locale.ts";
import { printable } from "../../common/messages.ts";
import { policyWording } from "../../locales/policy.ts";
import type { JudgedAction, Judgement } from "./judge.ts";
import { rank } from "./rules.ts";

/** The whole call is shown beside these, so they only have to point at a part of it. */
const MOST_PARTS = 8;
const MOST_CHARACTERS = 200;

export function causeText({ cause, rule, line, reason }: JudgedAction, locale: Locale): string {
  const words = policyWording[locale];
  return (cause === "rule" ? words.rule(rule, line) : words[cause]) + (reason ? `: ${reason}` : "");
}

/** Which parts of a call are held, strictest first, and by which rule. */
export function whyHeld({ actions }: Judgement, locale: Locale): Block {
  const words = policyWording[locale];
  const held = actions.filter(({ tier }) => tier !== "free").sort((a, b) => rank(b.tier) - rank(a.tier));
  const fields = held.slice(0, MOST_PARTS).flatMap((action) => [
    { label: words.heldFor, value: partOf(action) },
    { label: words.because, value: causeText(action, locale) },
  ]);
  if (held.length > MOST_PARTS) fields.push({ label: words.heldFor, value: words.more(held.length - MOST_PARTS) });
  return { block: "fields", fields };
}

export function whyDenied({ actions, conflict }: Judgement, locale: Locale): string {
  if (conflict) return policyWording[locale].conflict;
  const denied = actions.filter(({ tier }) => tier === "deny").slice(0, MOST_PARTS);
  return denied.map((action) => `\`${partOf(action)}\`: ${causeText(action, locale)}`).join("\n");
}

function partOf({ text }: JudgedAction): string {
  return printable(text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}...` : text);
}
