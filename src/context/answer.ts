import { HoldpointError } from "../error.ts";
import type { Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { type Clock, Ledger } from "../journal/ledger.ts";
import type { Person } from "../journal/record.ts";
import { replyWording } from "../locales/replies.ts";
import type { Host, Reply } from "../prompt.ts";
import { hintFor } from "../replies/hint.ts";
import { quote } from "../spec/issues.ts";
import { toJson } from "../spec/limits.ts";
import type { Asked, Stop } from "../spec/stop.ts";
import { converse } from "./conversation.ts";
import { haltError } from "./ending.ts";
import { awaitingActor } from "./machines.ts";
import { reopen } from "./pending.ts";
import { replyEntry } from "./thread.ts";
import { type Decided, isSecret, verdictOn } from "./verdict.ts";

export interface AnswerOptions extends Person {
  readonly now?: Clock | undefined;
  /** For a host. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Answers an open request, and resolves once the answer is durable. Given a host in place of a reply, it puts the
 * request to that host; a person who backs out or gives no answer there leaves the request open.
 */
export async function answer(
  journal: Journal,
  ref: string,
  reply: Reply | Host,
  options: AnswerOptions = {},
): Promise<void> {
  const ledger = await Ledger.open(journal);
  const request = ledger.history.requests.get(ref);
  if (!request)
    throw new HoldpointError("closed", `There is no request ${quote(ref)}. List the pending ones.`, { ref });
  assertOpen(request);
  const [stop, asked] = reopen(request.record);
  const decided =
    typeof reply === "function"
      ? await fromHost(reply, request, stop, asked, options.signal)
      : fromReply(reply, request, asked);
  const person = { by: options.by ?? decided.by, note: options.note ?? decided.note };
  toJson(person, "note");
  const entry = replyEntry(ref, stop, asked, { ...decided, ...person }, awaitingActor(stop));
  if (!(await ledger.write(options.now ?? Date.now, () => (request.state === "open" ? entry : undefined))))
    assertOpen(request);
}

function fromReply(reply: Reply, request: Request, asked: Asked): Decided {
  const { ref, id, locale } = request.record;
  const verdict = verdictOn(reply, asked, locale);
  if (verdict.is === "cancel") return verdict;
  assertNotSecret(request, asked);
  if (verdict.is === "answer") return verdict;
  const why = verdict.is === "refused" ? verdict.refusal.message : replyWording[locale].empty;
  throw new HoldpointError("refused", `${why} ${hintFor(asked.control, locale)}`, { ref, id });
}

async function fromHost(
  host: Host,
  request: Request,
  stop: Stop,
  asked: Asked,
  signal = new AbortController().signal,
): Promise<Decided> {
  assertNotSecret(request, asked);
  const { ref, id, spec, locale, reason } = request.record;
  const refusal = reason && !asked.once ? { message: reason } : undefined;
  const about = { ref, id, spec: structuredClone(spec), locale, asked, refusal, actor: awaitingActor(stop) };
  const decided = await converse(host, about, signal);
  if (decided?.is === "answer") return decided;
  throw haltError({ status: decided ? "cancelled" : "suspended", id, ref });
}

function assertNotSecret({ record: { ref, id } }: Request, asked: Asked): void {
  if (!isSecret(asked)) return;
  const message = `${quote(id)} asks for a secret, which is never journaled. Run the workflow with a host, and answer there.`;
  throw new HoldpointError("refused", message, { ref, id });
}

function assertOpen({ state, reply, record: { ref, id } }: Request): void {
  if (state === "open") return;
  const { by, note, at } = reply ?? {};
  const what =
    state === "stale"
      ? "is stale: its workflow no longer asks it. List the pending ones"
      : `was already ${state}${by ? ` by ${quote(by)}` : ""} at ${at}`;
  throw new HoldpointError("closed", `Request ${ref} (${quote(id)}) ${what}.`, { ref, id, by, note });
}
