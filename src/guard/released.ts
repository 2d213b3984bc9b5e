import { Ledger } from "../journal/ledger.ts";
import type { Asker, Refused, ReplyTo } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { placed } from "./origins.ts";
import { closeOutdated } from "./outdated.ts";
import { refusalOf } from "./refusal.ts";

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
  const why = await closeOutdated(ledger, asker.now, requests, replyTo);
  if (requests.some(({ step }) => step)) return { status: "refused", message: asker.words.unrecorded(call.name) };
  return why ? refusalOf(asker, call.name, why) : { status: "free" };
}
