import { HoldpointError } from "../common/error.ts";
import { haltError } from "../common/halt.ts";
import { toJson } from "../common/limits.ts";
import type { Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import type { Person } from "../common/person.ts";
import type { Journal } from "../journal/journal.ts";
import type { Clock } from "../journal/ledger.ts";
import { asCaller, type Retrying, retried, unlessStuck } from "../journal/outage.ts";
import type { JournalRecord } from "../journal/record.ts";
import { replyWording } from "../locales/replies.ts";
import { hintFor } from "../replies/hint.ts";
import { type FinalReply, isSecret, readReply } from "../replies/reply.ts";
import type { Host, Reply } from "../stops/spec/prompt.ts";
import { askHost } from "./ask-host.ts";
import { untilDeadline } from "./deadline.ts";
import { EndReport } from "./end-report.ts";
import { assertOpen, findOpen } from "./find.ts";
import { stopOf } from "./pending.ts";
import { whyRefused } from "./refusals.ts";
import { type ParsedRequest, settle } from "./settle.ts";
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
 * request to that host; a person who backs out or gives no answer there leaves the request open. So does a
 * yes that is short of the request's quorum.
 */
export async function answer(
  journal: Journal,
  ref: string,
  reply: Reply | Host,
  options: AnswerOptions = {},
): Promise<void> {
  return answerAs(journal, ref, reply, { ...options, groups: undefined, locale: undefined });
}

/** The options for a person who has signed in, and so has groups. */
export interface SignedIn extends AnswerOptions {
  readonly groups?: readonly string[] | undefined;
  /** The language that they were asked in, and so typed in, if it is not the request's own. */
  readonly locale?: Locale | undefined;
}

/** `answer`, for the inbox server and its clients. */
export function answerAs(journal: Journal, ref: string, reply: Reply | Host, options: SignedIn): Promise<void> {
  const caller = { signals: [options.signal], emit: options.onEvent };
  return asCaller(journal, caller, () => answerOpen(journal, ref, reply, options));
}

async function answerOpen(journal: Journal, ref: string, reply: Reply | Host, options: SignedIn): Promise<void> {
  const { now = Date.now } = options;
  const opening = retried(journal, () => findOpen(journal, ref, now));
  const open = await unlessStuck(opening, [options.signal]);
  if (!open) throw haltError({ status: "suspended", id: ref, ref });
  const { request } = open;
  const { id, locale: own } = request.record;
  const { locale = own } = options;
  const parsed = { ...open, ...stopOf({ ...request.record, locale }) };
  const report = new EndReport(request, parsed.asked);
  let record: JournalRecord | undefined;
  try {
    const given =
      typeof reply === "function" ? await fromHost(reply, parsed, report, options) : fromReply(reply, parsed, locale);
    const named = { ...given, by: options.by ?? given.by, note: options.note ?? given.note, groups: options.groups };
    toJson([named.by, named.note], "note");
    record = await settle(parsed, named, now);
    if (record && record.type !== "expired") return;
    assertOpen(request);
    throw new HoldpointError("refused", whyRefused(request, parsed.stop, named, locale) ?? "", { ref, id });
  } finally {
    report.send(record);
  }
}

function fromReply(reply: Reply, parsed: ParsedRequest, locale: Locale): FinalReply {
  const { ref, id } = parsed.request.record;
  const meaning = readReply(reply, parsed.asked, locale);
  if (meaning.is === "cancel") return meaning;
  assertNotSecret(parsed);
  if (meaning.is === "answer") return meaning;
  const why = meaning.is === "refused" ? meaning.refusal.message : replyWording[locale].empty;
  const { control } = parsed.asked;
  // The refusal of a wrong phrase says what to type already.
  const hint =
    meaning.is === "refused" && control.control === "text" && control.declinable ? "" : ` ${hintFor(control, locale)}`;
  throw new HoldpointError("refused", why + hint, { ref, id });
}

async function fromHost(host: Host, parsed: ParsedRequest, report: EndReport, options: SignedIn): Promise<FinalReply> {
  const { by, groups, signal, now = Date.now } = options;
  assertNotSecret(parsed);
  const { ref, id, spec, locale } = parsed.request.record;
  const asking = {
    ...parsed,
    spec: structuredClone(spec),
    locale,
    actor: awaitingActor(parsed.stop),
    editing: true as const,
    by,
    groups,
  };
  const reply = await untilDeadline(parsed, now, [signal], (signals) =>
    whileOpen(parsed, signals, (wanted) => askHost(host, asking, report, wanted)),
  );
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
