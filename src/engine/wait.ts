import { requestTable } from "../../machines/request.ts";
import type { Json } from "../common/json.ts";
import type { HostRequest, LastReply } from "../inbox/ask-host.ts";
import { EndReport } from "../inbox/end-report.ts";
import { describeRequest } from "../inbox/pending.ts";
import { expireIfDue, settle, settleByGrant } from "../inbox/settle.ts";
import type { JournalRecord } from "../journal/record.ts";
import { readDefault } from "../replies/read.ts";
import { type FinalReply, isSecret, validated } from "../replies/reply.ts";
import type { Presenter } from "./presenter.ts";
import type { Session } from "./session.ts";
import { tooLate } from "./too-late.ts";

/** What came of waiting, beyond what the request's own state says. */
export interface Waited {
  /** The answer, if it is a secret, which the journal does not hold. */
  readonly secret?: Json;
  /** Someone who may not answer the request has left its prompt. It stays open for those who may. */
  readonly left?: FinalReply;
  /** The person would go back from a second menu. */
  readonly back?: true;
}

/** Has an open request settled by a grant, its default, a person at the host or someone elsewhere, if any will. */
export async function waitFor(
  session: Session,
  presenter: Presenter,
  asking: HostRequest,
  repeat: boolean,
): Promise<Waited> {
  const { emit, locale, now, options } = session;
  const { ledger, request, asked } = asking;
  await expireIfDue(asking, now);
  await settleByGrant(asking, now);
  let reply: LastReply | undefined =
    request.state === "open" ? await defaultReply(options.defaults === true && !presenter.aborted, asking) : undefined;
  // Describing a request copies its spec, which is not worth doing when nobody listens.
  if (!reply && options.onEvent && request.state === "open")
    emit({ type: "waiting", repeat, ...describeRequest(request, asked) });

  // A tool call's answer is taken only when the tool starts.
  const taken = asking.stop.call ? undefined : true;
  let won = false;
  // A yes that is short of the quorum leaves the request open, and the host is asked for the next.
  while (request.state === "open") {
    const report = new EndReport(request, asked);
    let record: JournalRecord | undefined;
    try {
      reply ??= await presenter.ask(asking, report);
      if (reply && reply.is !== "back") record = await settle(asking, reply, now, taken);
    } finally {
      report.send(record);
    }
    if (!reply) break;
    if (reply.is === "back") return { back: true };
    won = record?.type === "answer" || record?.type === "cancel";
    if (request.state === "open" && reply.is === "cancel") return { left: reply };
    if (request.state === "open") reply = undefined;
  }
  const { value } = await ledger.answerTo(request);
  if (request.reply?.type === "answer") {
    const { by, note } = request.reply;
    emit({ type: "answered", ref: request.record.ref, id: request.record.id, value: structuredClone(value), by, note });
  }
  if (reply && !won && request.reply) await presenter.show(tooLate(request, value, asked, locale));
  return won && reply?.is === "answer" && isSecret(asked) ? { secret: reply.value } : {};
}

async function defaultReply(unattended: boolean, asking: HostRequest): Promise<FinalReply | undefined> {
  const { request, stop, asked, locale, validator } = asking;
  const facts = { unattended, must: stop.name === "MUST", hold: request.record.hold };
  if (!requestTable.next(request.state, { type: "default" }, facts)) return undefined;
  const { value, refusal } = readDefault(asked, locale);
  if (refusal || (await validated(value, validator, asked, locale)).refusal) return undefined;
  return { is: "answer", value, by: "default", via: "default", unattended: true };
}
