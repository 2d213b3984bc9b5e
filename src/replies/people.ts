// What a host tells the person at it about a request with a hold.
import { isListed, whyIneligible, whyUncounted } from "../../machines/people.ts";
import type { Approvers } from "../../machines/terms.ts";
import type { Locale } from "../common/locale.ts";
import { printable, quote } from "../common/messages.ts";
import type { HostVia } from "../common/via.ts";
import { holdWording } from "../locales/holds.ts";
import { settlingWording } from "../locales/settling.ts";
import type { Prompt, PromptEnd } from "../stops/spec/prompt.ts";

/**
 * Why this person's yes could not count, and who is still needed. A host with one person at it says this and leaves
 * the request open, since there is no use in asking them what only others can answer.
 */
export function whyNotTheirs(
  { hold, locale, refusal }: Pick<Prompt, "hold" | "locale" | "refusal">,
  by: string | undefined,
  { via, groups }: { readonly via?: HostVia; readonly groups?: readonly string[] | undefined } = {},
): string | undefined {
  if (!hold) return undefined;
  const words = settlingWording[locale];
  // A prompt does not say who typed the phrase, so that is learnt from the first refusal.
  const fault =
    whyIneligible({ by, via, groups }, hold) ??
    whyUncounted({ by }, { approvals: hold.approvals }) ??
    (refusal?.message === words.noPhrase(quote(by)) ? "noPhrase" : undefined);
  return (
    fault && `${faultText(fault, { by, groups }, hold, locale)} ${stillNeeded(hold, hold.approvals ?? [], locale)}`
  );
}

/** Why this person's reply does not count, in words. */
export function faultText(
  fault: "nobody" | "excepted" | "unlisted" | "counted" | "noPhrase",
  { by, groups }: { readonly by?: string | undefined; readonly groups?: readonly string[] | undefined },
  hold: Approvers | undefined,
  locale: Locale,
): string {
  const words = settlingWording[locale];
  // Someone whose groups are known has signed in.
  const hasGroup = fault === "unlisted" && !groups && hold?.approvers?.some((name) => name.trim().startsWith("@"));
  return words[fault](quote(by)) + (hasGroup ? ` ${words.groups}` : "");
}

/** What became of a request, where the person would otherwise take their reply for the end of it. */
export function holdNews({ hold = {}, locale }: Prompt, end: PromptEnd, by: string | undefined): string | undefined {
  const words = holdWording[locale];
  if (end.counted) return `${words.counted} ${stillNeeded(hold, [...(hold.approvals ?? []), by], locale)}`;
  if (end.why === "withdrawn") return words.withdrawn(end.by && printable(end.by));
  return end.why && words.expired;
}

/** Names are given only if all of those who approved are known. */
function stillNeeded(
  hold: NonNullable<Prompt["hold"]>,
  approved: readonly (string | undefined)[],
  locale: Locale,
): string {
  const { approvers = [], except = [], quorum = 1 } = hold;
  const done = [...except, ...(approved as string[])];
  const names = approved.includes(undefined) ? [] : approvers.filter((name) => !isListed(name, done));
  return holdWording[locale].stillNeeded(quorum - approved.length, approved.length > 0, printable(names.join(", ")));
}
