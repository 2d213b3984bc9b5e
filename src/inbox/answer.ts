import { HoldpointError } from "../common/error.ts";
import { haltError } from "../common/halt.ts";
import { toJson } from "../common/limits.ts";
import { quote } from "../common/messages.ts";
import type { Person } from "../common/person.ts";
import type { Journal } from "../journal/journal.ts";
import { type Clock, Ledger } from "../journal/ledger.ts";
import { asCaller, type Retrying, retried, unlessStuck } from "../journal/outage.ts";
import { replyWording } from "../locales/replies.ts";
import { hintFor } from "../replies/hint.ts";
import { type FinalReply, isSecret, readReply } from "../replies/reply.ts";
import type { Host, Reply } from "../stops/spec/prompt.ts";
import { askHost } from "./ask-host.ts";
import { EndReport } from "./end-report.ts";
import { stopOf } from "./pending.ts";
import { assertOpen, type ParsedRequest, settle } from "./settle.ts";
import { awaitingActor } from "./stop-actor.ts";
import { whileOpen } from "./watch.ts";

export interface AnswerOptions extends Person {
  readonly now?: Clock | undefined;
  /** Ends the prompt at a host, and the retries in an outage. */
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: Retrying) => unknown) | undefined;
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
  const caller = { signals: [options.signal], emit: options.onEvent };
  return asCaller(journal, caller, () => record(journal, ref, reply, options));
}

async function record(journal: Journal, ref: string, reply: Reply | Host, options: AnswerOptions): Promise<void> {
  const opening = retried(journal, () => Ledger.open(journal));
  const ledger = await unlessStuck(opening, [options.signal]);
  if (!ledger) throw haltError({ status: "suspended", id: ref, ref });
  const request = ledger.history.requests.get(ref);
  if (!request)
    throw new HoldpointError("closed", `There is no request ${quote(ref)}. List the pending ones.`, { ref });
  assertOpen(request);
  const parsed = { ledger, request, ...stopOf(request.record) };
  const report = new EndReport(request, parsed.asked);
  let won = false;
  try {
    const given =
      typeof reply === "function" ? await fromHost(reply, parsed, report, options.signal) : fromReply(reply, parsed);
    const person = { by: options.by ?? given.by, note: options.note ?? given.note };
    toJson(person, "note");
    won = await settle(parsed, { ...given, ...person }, options.now ?? Date.now);
  } finally {
    report.send(won);
  }
  if (!won) assertOpen(request);
}

function fromReply(reply: Reply, parsed: ParsedRequest): FinalReply {
  const { ref, id, locale } = parsed.request.record;
  const meaning = readReply(reply, parsed.asked, locale);
  if (meaning.is === "cancel") return meaning;
  assertNotSecret(parsed);
  if (meaning.is === "answer") return meaning;
  const why = meaning.is === "refused" ? meaning.refusal.message : replyWording[locale].empty;
  throw new HoldpointError("refused", `${why} ${hintFor(parsed.asked.control, locale)}`, { ref, id });
}

async function fromHost(
  host: Host,
  parsed: ParsedRequest,
  report: EndReport,
  signal: AbortSignal | undefined,
): Promise<FinalReply> {
  assertNotSecret(parsed);
  const { ref, id, spec, locale } = parsed.request.record;
  const asking = { ...parsed, spec: structuredClone(spec), locale, actor: awaitingActor(parsed.stop), report };
  const reply = await whileOpen(parsed, [signal], (wanted) => askHost(host, asking, wanted));
  if (reply?.is === "answer") return reply;
  assertOpen(parsed.request);
  throw haltError({ status: reply ? "cancelled" : "suspended", id, ref });
}

function assertNotSecret({ request, asked }: ParsedRequest): void {
  if (!isSecret(asked)) return;
  const { ref, id } = request.record;
  const message = `${quote(id)} asks for a secret, which is never journaled. Run the workflow with a host, and answer there.`;
  throw new HoldpointError("refused", message, { ref, id });
}
