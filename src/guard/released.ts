import { HoldpointError } from "../common/error.ts";
import { answer } from "../inbox/answer.ts";
import { expireIfDue, makeStale } from "../inbox/settle.ts";
import { Ledger } from "../journal/ledger.ts";
import type { Reply } from "../stops/spec/prompt.ts";
import type { Asker, Refused } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { placed } from "./origins.ts";

/** The reply to a request that came with the framework's own resume, and so is not yet in the journal. */
export type ReplyTo = (ref: string) => Reply | undefined;

/**
 * Settles a paused call that the policy no longer holds, and closes its request. It may go on, unless a person refused
 * or edited it meanwhile, or it has expired or run. Undefined if it was never held, and so was paused by someone else.
 */
export async function release(
  asker: Asker,
  call: ToolCall,
  replyTo?: ReplyTo,
): Promise<Refused | { status: "free" } | undefined> {
  const key = asker.keyOf(await placed(asker, call));
  const ledger = await Ledger.open(asker.journal);
  const requests = [...ledger.history.requests.values()].filter(({ record }) => record.key === key);
  if (requests.length === 0) return undefined;
  // A deadline that has passed counts whether or not anyone has recorded that yet.
  for (const request of requests) await expireIfDue({ ledger, request }, asker.now);
  for (const { state, record } of requests) {
    const sent = state === "open" && replyTo?.(record.ref);
    if (sent) await answer(asker.journal, record.ref, sent, { now: asker.now }).catch(ignoreRefusal);
  }
  await makeStale(ledger, asker.now, () => requests);
  const { words } = asker;
  for (const request of requests) {
    const { record, reply, step } = request;
    if (step) return { status: "refused", message: words.unrecorded(call.name) };
    // A reply that could not be recorded may have been meant as a no.
    if (!reply && replyTo?.(record.ref)) return { status: "refused", message: words.policyChanged(call.name) };
    if (!reply) continue;
    if (reply.type === "expired") return { status: "refused", message: words.expired, expired: true };
    const { value, input } = await ledger.answerTo(request);
    if (reply.type !== "answer" || value === false || value === "stop")
      return asker.refusal(words.refused(call.name), reply);
    if (input !== undefined) return { status: "refused", message: words.policyChanged(call.name) };
  }
  return { status: "free" };
}

/** The reply was invalid, or someone else closed the request first. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof HoldpointError && (error.code === "refused" || error.code === "closed"))) throw error;
}
