// Every record that changes a request's state is written here.
import { grantsFor } from "../../machines/grants.ts";
import { requestTable } from "../../machines/request.ts";
import type { RequestEvent, RequestFacts } from "../../machines/terms.ts";
import type { Person } from "../common/person.ts";
import { factsOf, type History, isOverdue, type Request } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { Entry, JournalRecord, ReplyEntry } from "../journal/record.ts";
import { type FinalReply, isSecret } from "../replies/reply.ts";
import type { Asked, Stop } from "../stops/spec/stop.ts";
import { editIn, whyRefused } from "./refusals.ts";
import { wouldSkip } from "./stop-actor.ts";

/** A request, with the ledger that holds it. */
export interface InLedger {
  readonly ledger: Ledger;
  readonly request: Request;
}

/** The same, with its parsed stop and the question that it asks. */
export interface ParsedRequest extends InLedger {
  readonly stop: Stop;
  readonly asked: Asked;
}

/**
 * Records a reply, and gives the record: an answer or a cancel, an approval that leaves the request open, or the expiry
 * if its deadline has passed. Gives undefined if the request is closed already, or the reply does not count for it.
 * `taken` is for the asker, who goes on with the answer at once.
 */
export function settle(
  parsed: ParsedRequest,
  reply: FinalReply,
  now: Clock,
  taken?: true,
): Promise<JournalRecord | undefined> {
  const { request, stop } = parsed;
  const remote = parsed.ledger.journal?.inbox;
  if (remote) return sendTo(parsed, () => remote.answer(request.record.ref, replyBody(reply)));
  const groups = request.record.hold && reply.groups;
  const entry = { ...entryFor(parsed, reply), groups };
  const { ref, by, note, via } = entry;
  const choices =
    entry.type === "answer"
      ? [{ ...entry, taken }, { type: "approval", ref, by, note, via, groups } as const]
      : [entry];
  return writeAllowed(parsed, now, () => (whyRefused(request, stop, reply, request.record.locale) ? [] : choices));
}

/** Has an inbox server write the record, and gives it. `send` gives false if the request was closed already. */
async function sendTo({ ledger, request }: InLedger, send: () => Promise<boolean>): Promise<JournalRecord | undefined> {
  const taken = await send();
  await ledger.refresh();
  return taken ? ((request.reply ?? request.approvals?.at(-1)) as JournalRecord | undefined) : undefined;
}

function replyBody(reply: FinalReply): object {
  const { note, via } = reply;
  return reply.is === "cancel"
    ? { cancel: true, note, via }
    : { value: reply.value, input: reply.input, grant: reply.grant, note, via };
}

function entryFor({ request, stop, asked }: ParsedRequest, reply: FinalReply): Entry & ReplyEntry & RequestEvent {
  const { ref } = request.record;
  const { by, note, via } = reply;
  if (reply.is === "cancel") return { type: "cancel", ref, by, note, via };
  const { value, unattended, grant } = reply;
  // The skip line is part of the answer's record, so that a crash cannot leave one without the other.
  const skip = stop.skipLine && wouldSkip(stop, value) ? stop.skipLine(unattended === true) : undefined;
  const input = editIn(reply, stop);
  return {
    type: "answer",
    ref,
    value: isSecret(asked) ? undefined : value,
    by,
    note,
    via,
    unattended,
    skip,
    input,
    grant,
  };
}

/** Answers a tool call with live grants that cover all of it, if there are some. */
export async function settleByGrant({ ledger, request, stop }: ParsedRequest, now: Clock): Promise<void> {
  const { ref, offers } = request.record;
  const needs = offers?.needs ?? (offers?.grant ? [offers.grant] : []);
  const { grantsIn } = ledger.history;
  if (!needs.some(({ conversation }) => grantsIn.has(conversation))) return;
  const remote = ledger.journal?.inbox;
  if (remote) return void (await sendTo({ ledger, request }, () => remote.review(ref)));
  await ledger.writeTimed(now, (time) => {
    const [grant, ...others] = grantsFor(needs, (conversation) => grantsIn.get(conversation) ?? [], time);
    const facts = { must: stop.name === "MUST", overdue: isOverdue(request, time) };
    if (!grant || !allows(request, { type: "grant" }, facts)) return undefined;
    const alsoGranted = others.length > 0 ? others.map(({ id }) => id) : undefined;
    return { type: "answer", ref, value: true, by: grant.by, via: "grant", granted: grant.id, alsoGranted };
  });
}

/** Closes a request with no answer, whoever its approvers are. */
export function markWithdrawn(open: InLedger, { by, note }: Person, now: Clock): Promise<JournalRecord | undefined> {
  const remote = open.ledger.journal?.inbox;
  if (remote) return sendTo(open, () => remote.withdraw(open.request.record.ref, note));
  return writeAllowed(open, now, () => [{ type: "withdrawn", ref: open.request.record.ref, by, note }]);
}

/** Records the expiry of a request whose deadline has passed. */
export async function expireIfDue(open: InLedger, now: Clock): Promise<void> {
  const { ref, hold } = open.request.record;
  if (open.request.state !== "open" || !hold?.expires) return;
  const remote = open.ledger.journal?.inbox;
  await (remote ? sendTo(open, () => remote.review(ref)) : writeAllowed(open, now, () => []));
}

/** Writes the first of `choices` that the request's machine allows. Past the deadline, that can only be the expiry. */
function writeAllowed(
  { ledger, request }: InLedger,
  now: Clock,
  choices: () => (Entry & RequestEvent)[],
): Promise<JournalRecord | undefined> {
  const { ref, hold, offers } = request.record;
  const pick = (overdue: boolean): Entry | undefined =>
    [...choices(), { type: "expired", ref } as const].find((entry) => allows(request, entry, { overdue }));
  // A grant's hour starts at its record's time, so that too is by the store's clock.
  if (hold?.expires || offers?.grant) return ledger.writeTimed(now, (time) => pick(isOverdue(request, time)));
  return ledger.write(now, () => pick(false));
}

/** Closes the requests that `pick` finds in the latest history, so that nobody can answer them. */
export async function makeStale(
  ledger: Ledger,
  now: Clock,
  pick: (history: History) => readonly Request[],
): Promise<void> {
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

function allows(request: Request, event: RequestEvent, facts?: RequestFacts): boolean {
  return requestTable.next(request.state, event, { ...factsOf(request), ...facts }) !== undefined;
}

function refsOf(requests: readonly Request[]): string[] {
  return requests.map(({ record }) => record.ref);
}
