import type { Person } from "../common/person.ts";
import type { Asker, Refused } from "./asker.ts";

/** Why a held call does not run. */
export interface NotCleared extends Person {
  readonly state: "refused";
  readonly expired?: boolean;
  readonly withdrawn?: boolean;
  /** The policy refused the call, or the edit that a person made to it. */
  readonly denied?: { readonly reason: string; readonly edited: boolean };
  /** The person replied under a rule that has since changed, and the reply cannot be carried over. */
  readonly policyChanged?: true;
}

/** The same, with what the model is told. */
export function refusalOf(asker: Asker, tool: string, why: NotCleared): Refused {
  const { words } = asker;
  if (why.denied) {
    const { edited, reason } = why.denied;
    return { status: "refused", message: `${words[edited ? "editDenied" : "denied"](tool)} ${reason}`.trim() };
  }
  if (why.policyChanged) return { status: "refused", message: words.policyChanged(tool) };
  if (why.expired) return { status: "refused", message: words.expired, expired: true };
  if (why.withdrawn) return asker.refusal(words.withdrawn(tool), why);
  return asker.refusal(why.by === "default" ? words.unattended(tool) : words.refused(tool), why);
}
