import type { Part } from "../../machines/terms.ts";
import type { Json } from "../common/json.ts";
import { makeStale, markUsed } from "../inbox/settle.ts";
import { digestOf } from "../journal/digest.ts";
import type { Request } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { RequestEntry } from "../journal/record.ts";
import type { RaisedStop } from "./raised-stop.ts";
import { termsFor } from "./request-terms.ts";

/**
 * In an inbox server, a request's digest is the word of whoever held the agent's token, and a model may hold it. It could
 * store a harmless spec under the digest of a harmful one. So a request that this process did not write is compared with
 * the stop itself. One that differs is closed, or its answer used up, and this gives true.
 */
export async function discardIfForged(
  ledger: Ledger,
  request: Request,
  raised: RaisedStop,
  now: Clock,
): Promise<boolean> {
  const { seq, ref, part } = request.record;
  const stored = request.state === "open" ? request.record : await ledger.reread(seq, { type: "request", ref });
  const { spec, shownKey, stop } = raised;
  const own = {
    spec,
    shownKey,
    custom: stop.name === "custom" || undefined,
    ...termsFor(raised, part as Part, [], 0),
  } as const;
  const volatile = ((spec.volatile ?? []) as string[]).map((path) => `spec.${path}`);
  if (digestOf(substanceOf(stored), volatile) === digestOf(substanceOf(own), volatile)) return false;
  await makeStale(ledger, now, () => [request]);
  await markUsed(ledger, now, [request]);
  return true;
}

/** What the person is shown, and what is enforced on them. */
function substanceOf({
  spec,
  shownKey,
  custom,
  hold,
  offers,
}: Pick<RequestEntry, "spec" | "shownKey" | "custom" | "hold" | "offers">): Json {
  const { approvers, except, quorum } = hold ?? {};
  const grants = offers && [offers.grant ?? null, offers.needs ?? null];
  return { spec, shownKey, custom, approvers, except, quorum, grants, timed: hold?.expires !== undefined } as Json;
}
