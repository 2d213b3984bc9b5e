// What a new request's record says is enforced on it, and what it offers.
import { requestTable } from "../../machines/request.ts";
import type { Part, RequestHold } from "../../machines/terms.ts";
import { factsOf, type Request } from "../journal/history.ts";
import type { RequestEntry } from "../journal/record.ts";
import { expiryOf } from "../stops/spec/hold.ts";
import type { RaisedStop } from "./raised-stop.ts";

/** `earlier` are the stop's requests so far, and `time` is when this one is raised. */
export function termsFor(
  raised: RaisedStop,
  part: Part,
  earlier: readonly Request[],
  time: number,
): Pick<RequestEntry, "hold" | "offers"> {
  const { stop, editing, grantsNeeded = [] } = raised;
  const hold = holdFor(raised, part, earlier, time);
  if (!stop.call) return { hold };
  // An edit ends the stop, so only its last question takes one.
  const isLast = part !== "retry" && (part !== "phrase" || !stop.rules?.requires?.includes("confirm"));
  const grantable = requestTable.next("open", { type: "grant" }, { must: stop.name === "MUST", hold });
  // One yes grants one thing, so a line that needs several can use grants but offers none.
  const grants = grantsNeeded.length > 1 ? { needs: grantsNeeded } : { grant: grantsNeeded[0] };
  return { hold, offers: { edit: editing && isLast ? true : undefined, ...(grantable && grants) } };
}

function holdFor(
  { stop, expires }: RaisedStop,
  part: Part,
  earlier: readonly Request[],
  time: number,
): RequestHold | undefined {
  if (!stop.hold && !expires) return undefined;
  const { deadline, approvers, except, quorum } = stop.hold ?? {};
  // The deadline is fixed at the first request. A second question, a retry or a cancel does not move it.
  const fixed = earlier.find(({ record }) => record.hold?.expires)?.record.hold?.expires;
  const soonest = [expires, deadline && expiryOf(deadline, time)].filter(Boolean).sort()[0];
  const phrase =
    part === "confirm" && (quorum ?? 1) > 1 ? earlier.find(({ record }) => record.part === "phrase") : undefined;
  const among = phrase?.record.hold && [...(factsOf(phrase).approvals ?? []), phrase.reply?.by as string];
  // One person can have a failed check run again, or stop there.
  return { expires: fixed ?? soonest, approvers, except, quorum: quorum && part === "retry" ? 1 : quorum, among };
}
