import { HoldpointError } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import type { Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { type Clock, Ledger } from "../journal/ledger.ts";
import { expireIfDue, type InLedger } from "./settle.ts";

/** The open request with this ref. It rejects, saying why, if there is none. */
export async function findOpen(journal: Journal, ref: string, now: Clock): Promise<InLedger> {
  const ledger = await Ledger.open(journal);
  const request = ledger.history.requests.get(ref);
  if (!request)
    throw new HoldpointError("closed", `There is no request ${quote(ref)}. List the pending ones.`, { ref });
  await expireIfDue({ ledger, request }, now);
  assertOpen(request);
  return { ledger, request };
}

const ENDINGS: Readonly<Record<string, string>> = { answer: "answered", cancel: "cancelled", withdrawn: "withdrawn" };

/** Throws `expired` or `closed`, saying how the request ended, unless it is open. */
export function assertOpen({ state, reply, replaced, record: { ref, id, hold } }: Request): void {
  if (state === "open") return;
  const name = `Request ${ref} (${quote(id)})`;
  if (!reply) {
    const why = replaced ? "a newer request with its id and key replaced it" : "its workflow no longer asks it";
    throw new HoldpointError("closed", `${name} is stale: ${why}. List the pending ones.`, { ref, id });
  }
  const { type, by, note, at } = reply;
  if (type === "expired") throw new HoldpointError("expired", `${name} expired at ${hold?.expires}.`, { ref, id });
  const message = `${name} was already ${ENDINGS[type]}${by ? ` by ${quote(by)}` : ""} at ${at}.`;
  throw new HoldpointError("closed", message, { ref, id, by, note });
}
