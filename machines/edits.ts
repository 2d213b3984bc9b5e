// When a yes to an edited call is enough, and when the edited call must be asked about anew.
import { isListed } from "./people.ts";
import type { CallTerms } from "./terms.ts";

const TIERS = ["MAY", "SHOULD", "MUST"];

/** Whether `after` asks anything of people that `before` does not. A check asks nothing of them. */
export function isStricter(after: CallTerms, before: CallTerms): boolean {
  const allows = (name: string): boolean => isListed(name, after.approvers) || after.approvers?.includes(name) === true;
  return (
    TIERS.indexOf(after.tier) > TIERS.indexOf(before.tier) ||
    questionsOf(after).some((part) => !questionsOf(before).includes(part)) ||
    (after.phrase !== undefined && after.phrase !== before.phrase) ||
    (after.quorum ?? 0) > (before.quorum ?? 0) ||
    (after.approvers !== undefined && before.approvers?.every(allows) !== true) ||
    (after.except !== undefined && before.except === undefined) ||
    after.except?.some((name) => !before.except?.includes(name)) === true
  );
}

/** Whether the editor gave the whole of one person's yes with the edit, and not part of it before, for the old input. */
export function editorSaidYes(before: CallTerms, after: CallTerms | undefined): boolean {
  return questionsOf(before).length <= 1 && !(after && isStricter(after, before));
}

/** Whether an edit whose own rule is stricter must also meet the quorum that it was made under. */
export function owesQuorum(before: CallTerms, after: CallTerms): boolean {
  return (before.quorum ?? 1) > 1 && isStricter(before, after);
}

function questionsOf({ requires = [] }: CallTerms): readonly string[] {
  return requires.filter((requirement) => requirement !== "check");
}
