// What the server takes from an agent, which may be a model that has found its own token.
import { HoldpointError } from "../common/error.ts";
import { isObject, type Json } from "../common/json.ts";
import { stopOf } from "../inbox/pending.ts";
import { digestOf } from "../journal/digest.ts";
import type { Request } from "../journal/history.ts";
import { type JournalRecord, versionOf } from "../journal/record.ts";
import { checkedRecord } from "../journal/record-shape.ts";
import { specJson } from "../stops/parse.ts";
import { isCall } from "../stops/spec/call.ts";
import { expiryOf, isHold } from "../stops/spec/hold.ts";
import { forbidden } from "./http.ts";

/** No answer, approval, cancel, expiry or revocation is among them. */
const TYPES: readonly unknown[] = [
  "request",
  "stale",
  "delivered",
  "shown",
  "check",
  "step-started",
  "step-done",
  "step-failed",
  "denied",
];
/** These say who decided, or are the server's or a store's own. */
const RESERVED = ["by", "via", "groups", "api", "pruned", "hash"];
/** How much later than its span allows a deadline may be, for a request that was slow to arrive. */
const SLACK_MS = 60_000;

/** The body as a record that an agent may write. It throws if it is not one. */
export function agentRecord(body: Record<string, unknown>, time: number): JournalRecord {
  if (!TYPES.includes(body.type) || RESERVED.some((name) => name in body)) {
    throw forbidden(`An agent cannot answer or say who did. Its records are of the types ${TYPES.join(", ")}.`);
  }
  if (!Number.isSafeInteger(body.seq) || Number.isNaN(Date.parse(String(body.at))))
    throw wrong("needs a whole `seq`, and a time as `at`");
  try {
    const record = checkedRecord(body, body.seq as number);
    if (record.v !== versionOf(record)) throw wrong(`must have the version ${versionOf(record)}`);
    if (record.type === "request") checkRequest(record, time);
    return record;
  } catch (error) {
    if (!(error instanceof HoldpointError) || error.code !== "damaged") throw error;
    throw new HoldpointError("invalid", error.message.replace(/ (Restore|Upgrade) .*/, ""));
  }
}

/** What the record enforces and offers must be what its spec shows. */
function checkRequest(record: Request["record"], time: number): void {
  const { v, ref, spec, part, hold, offers } = record;
  specJson(spec);
  if (!/^r[\da-f]{12}$/.test(ref)) throw wrong("needs a ref of r and 12 hexadecimal digits");
  if (v === 1 && (isHold(spec.hold) || (spec.tier != null && isCall(spec.call))))
    throw wrong("shows a hold or a call that it would not enforce");
  const { stop } = stopOf(record);
  const { approvers, except, quorum, deadline } = stop.hold ?? {};
  const shown = { approvers, except, quorum: quorum && part === "retry" ? 1 : quorum };
  const enforced = { approvers: hold?.approvers, except: hold?.except, quorum: hold?.quorum };
  const isInTime = !deadline || Date.parse(hold?.expires ?? "") <= Date.parse(expiryOf(deadline, time + SLACK_MS));
  if (digestOf(shown as Json) !== digestOf(enforced as Json) || !isInTime)
    throw wrong("does not enforce the hold that its spec shows");
  const scopes = [offers?.grant ?? [], offers?.needs ?? []].flat();
  if (isObject(offers) !== (stop.call !== undefined) || scopes.some(({ tool }) => tool !== stop.call?.tool)) {
    throw wrong("offers something for a call that its spec does not show");
  }
}

export function wrong(problem: string): HoldpointError {
  return new HoldpointError(
    "invalid",
    `The record ${problem}. Write through remoteJournal, or raise a spec at /requests.`,
  );
}
