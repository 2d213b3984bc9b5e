// A call's rule may change while it waits. Its request is then outdated, but a no to it was a no to the call.
import { HoldpointError } from "../common/error.ts";
import { answer } from "../inbox/answer.ts";
import { expireIfDue, makeStale } from "../inbox/settle.ts";
import { digestOf } from "../journal/digest.ts";
import { identify, type Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { ReplyTo } from "./asker.ts";
import type { NotCleared } from "./refusal.ts";
import type { Version } from "./version.ts";

/** Closes a call's outdated requests. Gives why it must not run, if one was refused or edited, or has expired. */
export async function closeOutdated(
  ledger: Ledger,
  now: Clock,
  requests: readonly Request[],
  replyTo?: ReplyTo,
): Promise<NotCleared | undefined> {
  if (requests.length === 0) return undefined;
  for (const request of requests) {
    // A deadline that has passed counts whether or not anyone has recorded that yet.
    await expireIfDue({ ledger, request }, now);
    const { ref } = request.record;
    const sent = request.state === "open" && replyTo?.(ref);
    if (sent) await answer(ledger.journal as Journal, ref, sent, { now }).catch(ignoreRefusal);
  }
  await makeStale(ledger, now, () => requests);
  for (const request of requests) {
    const { record, reply } = request;
    const { value, input } = await ledger.answerTo(request);
    // A reply that could not be recorded may have been meant as a no.
    if (reply ? input !== undefined : replyTo?.(record.ref)) return { state: "refused", policyChanged: true };
    if (!reply || (reply.type === "answer" && value !== false && value !== "stop")) continue;
    const { type, by, note } = reply;
    return { state: "refused", by, note, expired: type === "expired", withdrawn: type === "withdrawn" };
  }
  return undefined;
}

/** The reply was invalid, or someone else closed the request first. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof HoldpointError && (error.code === "refused" || error.code === "closed"))) throw error;
}

/** The requests about this very call that were raised on other terms, and that no attempt to run it rests on. */
export async function onOtherTerms(ledger: Ledger, { raised }: Version): Promise<Request[]> {
  const { callRequests, stops } = ledger.history;
  const name = identify(raised);
  // After an edit, the other requests are about the edited call, even if that was edited back.
  for (const own of stops.get(name)?.latest ?? []) if ((await ledger.answerTo(own)).input !== undefined) return [];
  const found: Request[] = [];
  for (const request of callRequests.get(raised.key) ?? []) {
    if (request.step !== undefined || identify(request.record) === name) continue;
    if ((await callDigestOf(ledger, request)) === raised.callDigest) found.push(request);
  }
  return found;
}

/** Kept, since a provider that gives every call the same id would have each request read again for each call. */
const callDigests = new WeakMap<Request, string>();

async function callDigestOf(ledger: Ledger, request: Request): Promise<string | undefined> {
  if (!callDigests.has(request)) {
    const { seq, ref } = request.record;
    const { spec } = request.state === "open" ? request.record : await ledger.reread(seq, { type: "request", ref });
    callDigests.set(request, digestOf(spec.call));
  }
  return callDigests.get(request);
}
