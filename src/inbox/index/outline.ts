// What the index remembers of one run, so that it need not keep the run's history.
import { isLive } from "../../../machines/grants.ts";
import type { Grant, History } from "../../journal/history.ts";
import { isOverdue } from "../../journal/history.ts";
import { progressOf } from "../pending.ts";
import { type OpenRequest, openRequest } from "./listed.ts";

export interface Outline {
  /** Oldest first. One that is past its deadline is left out. */
  readonly open: readonly OpenRequest[];
  /** The grants that were live when it was read. */
  readonly grants: readonly Grant[];
  /** The times of its earliest and latest decisions, if it has any. */
  readonly decided: { readonly first: string; readonly last: string } | undefined;
  /** About how much memory its history takes. */
  readonly bytes: number;
}

/** What a record costs in a history, apart from a large payload. */
const RECORD_BYTES = 1000;

/** A request that is in the `previous` outline is not parsed again, and is the same object unless it has changed. */
export function outlineOf(run: string, history: History, time: number, previous: Outline | undefined): Outline {
  const known = new Map(previous?.open.map((each) => [each.brief.ref, each]));
  const open: OpenRequest[] = [];
  let [at, first, last] = ["", "", ""];
  const decidedAt = (decision: { at: string }): void => {
    if (!first || decision.at < first) first = decision.at;
    if (decision.at > last) last = decision.at;
  };
  for (const request of history.requests.values()) {
    const { record, reply, approvals, state } = request;
    // Within one journal, the order of the records is the truth, whatever the clocks said.
    if (record.at > at) at = record.at;
    approvals?.forEach(decidedAt);
    if (reply) decidedAt(reply);
    if (state !== "open" || isOverdue(request, time)) continue;
    const kept = known.get(record.ref);
    const isSame =
      kept?.brief.since === record.at && kept.brief.approvals?.length === progressOf(request).approvals?.length;
    open.push(isSame ? kept : openRequest({ at, run, seq: record.seq }, request));
  }
  history.denials.forEach(decidedAt);
  return {
    open,
    grants: [...history.grants.values()].filter((grant) => isLive(grant, time)),
    decided: last ? { first, last } : undefined,
    bytes: open.reduce((sum, { bytes }) => sum + bytes, history.length * RECORD_BYTES),
  };
}
