// Who counts as a person, and as which one, for a request that names its approvers.
import type { Approvers, Voter } from "./terms.ts";

/** Longer names are told apart by this much. Normalising takes quadratic time on some text. */
const NAME_LENGTH = 256;

/** A name as it is compared: without its case, its outer spaces, or a difference in how Unicode spells it. */
export function nameKey(name: string): string {
  return name.slice(0, NAME_LENGTH).normalize("NFKC").trim().toUpperCase().toLowerCase();
}

export function isListed(name: string, names: readonly string[] = []): boolean {
  // "@release" is a group. Only a server that signs people in could say who is in it, so here nobody is.
  return names.some((listed) => !listed.startsWith("@") && nameKey(listed) === nameKey(name));
}

/** Whether it matters who answers. */
export function namesPeople({ approvers, except, quorum }: Approvers = {}): boolean {
  return (approvers ?? except ?? quorum) !== undefined;
}

/** Why this reply does not count, if it does not. */
export function whyIneligible(
  { by, via }: Voter,
  hold: Approvers = {},
): "nobody" | "excepted" | "unlisted" | undefined {
  if (!namesPeople(hold)) return undefined;
  if (!by?.trim() || via === "pipe" || via === "default" || via === "grant") return "nobody";
  if (isListed(by, hold.except)) return "excepted";
  return hold.approvers && !isListed(by, hold.approvers) ? "unlisted" : undefined;
}
