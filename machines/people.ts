// Who counts as a person, and as which one, for a request that names its approvers.
import type { Approvers, RequestFacts, Vote } from "./terms.ts";

/** Longer names are told apart by this much. Normalising takes quadratic time on some text. */
const NAME_LENGTH = 256;

/** A name as it is compared: without its case, its outer spaces, or a difference in how Unicode spells it. */
export function nameKey(name: string): string {
  return name.slice(0, NAME_LENGTH).normalize("NFKC").trim().toUpperCase().toLowerCase();
}

/** Whether a list names this person, or one of their groups, as in "@release". Only a sign-in gives groups. */
export function isListed(name: string, names: readonly string[] = [], groups: readonly string[] = []): boolean {
  return names.some((listed) =>
    listed.startsWith("@") ? includesName(groups, listed.slice(1)) : includesName([listed], name),
  );
}

function includesName(names: readonly string[], name: string): boolean {
  const key = nameKey(name);
  return names.some((each) => nameKey(each) === key);
}

/** Whether it matters who answers. */
export function namesPeople({ approvers, except, quorum }: Approvers = {}): boolean {
  return (approvers ?? except ?? quorum) !== undefined;
}

/** Why this reply does not count, if it does not. */
export function whyIneligible(
  { by, via, groups }: Vote,
  hold: Approvers = {},
): "nobody" | "excepted" | "unlisted" | undefined {
  if (!namesPeople(hold)) return undefined;
  if (!by?.trim() || via === "pipe" || via === "default" || via === "grant") return "nobody";
  if (isListed(by, hold.except, groups)) return "excepted";
  return hold.approvers && !isListed(by, hold.approvers, groups) ? "unlisted" : undefined;
}

/** Whether a reply needs no other: anything but a yes does, and so does an edit, which makes it another call. */
export function standsAlone({ value, input }: Vote, { quorum = 1 }: Approvers = {}): boolean {
  return quorum === 1 || value === false || input !== undefined;
}

/** Why an eligible person's yes adds nothing to the quorum, if it does not. */
export function whyUncounted(
  { by = "" }: Vote,
  { hold, approvals = [] }: RequestFacts,
): "counted" | "noPhrase" | undefined {
  if (includesName(approvals, by)) return "counted";
  return hold?.among && !includesName(hold.among, by) ? "noPhrase" : undefined;
}

/** How many of the approvers may answer. With no list, or with a group on it, there may be any number. */
export function ableCount({ approvers, except }: Approvers): number {
  if (!approvers || approvers.some((name) => name.startsWith("@"))) return Infinity;
  return new Set(approvers.filter((name) => !isListed(name, except)).map(nameKey)).size;
}
