// Every record that changes a request's state is written here.
import { requestTable } from "../../machines/request.ts";
import type { RequestEvent } from "../../machines/terms.ts";
import { HoldpointError } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import type { History, Request } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { Entry } from "../journal/record.ts";
import { type FinalReply, isSecret } from "../replies/reply.ts";
import type { Asked, Stop } from "../stops/spec/stop.ts";
import { wouldSkip } from "./stop-actor.ts";

/** A request, with the ledger that holds it, its parsed stop and the question that it asks. */
export interface ParsedRequest {
  readonly ledger: Ledger;
  readonly request: Request;
  readonly stop: Stop;
  readonly asked: Asked;
}

/** Records an answer or a cancel. Gives false, and records nothing, if the request was settled first by another. */
export async function settle(parsed: ParsedRequest, reply: FinalReply, now: Clock): Promise<boolean> {
  const entry = entryFor(parsed, reply);
  return Boolean(await parsed.ledger.write(now, () => (allows(parsed.request, entry) ? entry : undefined)));
}

function entryFor({ request, stop, asked }: ParsedRequest, reply: FinalReply): Entry & RequestEvent {
  const { ref } = request.record;
  const { by, note, via } = reply;
  if (reply.is === "cancel") return { type: "cancel", ref, by, note, via };
  const { value, unattended } = reply;
  // The skip line is part of the answer's record, so that a crash cannot leave one without the other.
  const skip = stop.skipLine && wouldSkip(stop, value) ? stop.skipLine(unattended === true) : undefined;
  return { type: "answer", ref, value: isSecret(asked) ? undefined : value, by, note, via, unattended, skip };
}

/** Closes the requests that `pick` finds in the latest history, so that nobody can answer them. */
export async function makeStale(ledger: Ledger, now: Clock, pick: (history: History) => Request[]): Promise<void> {
  await ledger.write(now, (history) => staleEntry(pick(history)));
}

/** The record that closes these requests, if any is open. */
export function staleEntry(requests: readonly Request[], replaced?: true): Entry | undefined {
  const open = requests.filter((request) => allows(request, { type: "stale" }));
  return open.length > 0 ? { type: "stale", refs: refsOf(open), replaced } : undefined;
}

/** Marks the answers as used, all or none. Gives false if another caller has used one of them. */
export async function markUsed(ledger: Ledger, now: Clock, requests: readonly Request[]): Promise<boolean> {
  if (requests.length === 0) return true;
  const entry = { type: "delivered", refs: refsOf(requests) } as const;
  return Boolean(await ledger.write(now, () => (requests.every((each) => allows(each, entry)) ? entry : undefined)));
}

function allows({ state }: Request, event: RequestEvent): boolean {
  return requestTable.next(state, event, {}) !== undefined;
}

function refsOf(requests: readonly Request[]): string[] {
  return requests.map(({ record }) => record.ref);
}

/** Throws `closed`, saying how the request ended, unless it is open. */
export function assertOpen({ state, reply, replaced, record: { ref, id } }: Request): void {
  if (state === "open") return;
  const { by, note, at } = reply ?? {};
  const what =
    state === "stale"
      ? `is stale: ${replaced ? "a newer request with its id and key replaced it" : "its workflow no longer asks it"}. List the pending ones`
      : `was already ${state === "used" ? "answered" : state}${by ? ` by ${quote(by)}` : ""} at ${at}`;
  throw new HoldpointError("closed", `Request ${ref} (${quote(id)}) ${what}.`, { ref, id, by, note });
}
