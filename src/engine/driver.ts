import { requestTable } from "../../machines/request.ts";
import type { Part, RequestEvent, RequestFacts } from "../../machines/terms.ts";
import { unlessAborted, withSignal } from "../common/abort.ts";
import { HoldpointError } from "../common/error.ts";
import { type Ending, haltError } from "../common/halt.ts";
import type { Json } from "../common/json.ts";
import { quote } from "../common/messages.ts";
import type { HostRequest, LastReply } from "../inbox/ask-host.ts";
import { EndReport } from "../inbox/end-report.ts";
import { describeRequest } from "../inbox/pending.ts";
import { makeStale, markUsed, settle } from "../inbox/settle.ts";
import { actorFor, type StopActor } from "../inbox/stop-actor.ts";
import type { Request } from "../journal/history.ts";
import { readDefault, readValue } from "../replies/read.ts";
import { type FinalReply, isSecret, validated } from "../replies/reply.ts";
import type { Check } from "../stops/checkpoints/spec.ts";
import type { Answers, Asked } from "../stops/spec/stop.ts";
import { Presenter } from "./presenter.ts";
import type { Outcome, RaisedStop } from "./raised-stop.ts";
import type { Session } from "./session.ts";
import type { StopRecords } from "./stop-records.ts";
import { tooLate } from "./too-late.ts";

/** Does what a stop's machine names next, and tells the machine what came of it. The machines make every decision. */
export class Driver {
  readonly #session: Session;
  readonly #raised: RaisedStop;
  readonly #records: StopRecords;
  readonly #actor: StopActor;
  readonly #presenter: Presenter;
  readonly #signals: readonly (AbortSignal | undefined)[];
  readonly #answers: Answers = {};
  /** The requests whose answers this stop has taken, and not yet marked as used. */
  readonly #taken: Request[] = [];
  #last: Request | undefined;
  /** Why the next question is asked: what the check threw, or what was wrong with a recorded answer. */
  #reason: string | undefined;
  /** The `seq` of the record of this stop's passed check. */
  #passedCheck: number | undefined;

  constructor(session: Session, raised: RaisedStop, records: StopRecords) {
    this.#session = session;
    this.#raised = raised;
    this.#records = records;
    this.#actor = actorFor(raised.stop, {
      checkReliedOn: records.facts?.checkReliedOn,
      failureAnswered: records.current("retry")?.state === "answered",
    });
    this.#signals = [raised.signal, ...session.signals, session.pass?.signal];
    this.#presenter = new Presenter(session, raised, this.#signals);
  }

  /** Gives undefined if another caller used the answer first, so that the stop must be asked anew. */
  async drive(): Promise<Ending<Outcome> | undefined> {
    const { id, stop } = this.#raised;
    const actor = this.#start();
    try {
      if (!stop.ask) await this.#records.showOnce(() => this.#presenter.show(stop.view));
      actor.send({ type: "rendered" });
      while (actor.getSnapshot().status === "active") {
        const part = actor.getSnapshot().context.part as Part;
        if (!(await (part === "check" ? this.#check() : this.#ask(part)))) {
          const ref = this.#last?.state === "open" ? this.#last.record.ref : undefined;
          return { status: "suspended", id, ref, cause: this.#presenter.failure };
        }
      }
      return await this.#end();
    } finally {
      this.#presenter.leave();
    }
  }

  #start(): StopActor {
    let before: string | undefined;
    this.#actor.subscribe(({ value: state, machine }) => {
      if (state !== before) this.#session.emit({ type: "state", id: this.#raised.id, machine: machine.id, state });
      before = state;
    });
    return this.#actor.start();
  }

  /** Gives false if an abort came first. A check that hangs must not hold the run and its lease for ever. */
  async #check(): Promise<boolean> {
    const session = this.#session;
    const check = async (): Promise<boolean> => (await session.nesting.inside(this.#raised.check as Check)) === true;
    this.#reason = undefined;
    const passed = await withSignal(this.#signals, async (signal) =>
      signal.aborted ? undefined : unlessAborted(check(), signal),
    ).catch((error) => {
      this.#reason = session.errorText(error);
      return false;
    });
    if (passed === undefined) return false;
    const seq = await this.#records.recordCheck(passed);
    if (passed) this.#passedCheck = seq;
    session.emit({ type: "checked", id: this.#raised.id, passed, reason: this.#reason });
    this.#actor.send({ type: passed ? "check.passed" : "check.failed" });
    return true;
  }

  /** Raises one question, waits for it, and gives its answer to the machine. Gives false if it is left pending. */
  async #ask(part: Part): Promise<boolean> {
    const { spec, stop, validator, singleUse } = this.#raised;
    const { locale } = this.#session;
    const asked = stop.ask?.(part, this.#reason) as Asked;
    const custom = stop.name === "custom" || undefined;
    const { request, made } = await this.#records.raise(part, { spec, locale, custom, reason: this.#reason });
    if (!request && this.#records.replaced) throw this.#replacedError();
    if (!request) return false;
    this.#last = request;
    this.#session.pass?.raised.add(request);
    if (!made && request.state === "open") await this.#records.ledger.refresh();
    const secret = request.state === "open" ? await this.#wait(request, asked, made) : undefined;
    this.#reason = undefined;
    if (request.state === "open") return false;
    if (request.replaced) throw this.#replacedError();
    if (request.state === "cancelled") this.#actor.send({ type: "cancel" });
    const value = secret ?? (await this.#records.ledger.answerTo(request));
    if (value === undefined) return true;

    // A journal is trusted no more than a host, and an answer from elsewhere has not met the caller's validator.
    const read = readValue(asked, value, locale);
    const { value: answer, refusal } = read.refusal ? read : await validated(read.value, validator, asked, locale);
    if (secret !== undefined) this.#session.keepSecret(secret, answer);
    if (!usesUp({ type: "read", valid: !refusal }, { part, singleUse: singleUse?.includes(value) }))
      this.#taken.push(request);
    else if (!(await this.#markUsed([request]))) return true;
    this.#reason = refusal?.message;
    this.#answers[part] = answer as Json;
    this.#actor.send(refusal ? { type: "refuse" } : { type: "answer", value: read.value });
    return true;
  }

  /** Waits for an open request to be settled. Gives the answer if it is a secret, which the journal does not hold. */
  async #wait(request: Request, asked: Asked, made: boolean): Promise<Json | undefined> {
    const { id, spec, stop, validator } = this.#raised;
    const { emit, locale, now, options } = this.#session;
    const { ledger } = this.#records;
    const report = new EndReport(request, asked);
    const asking = { ledger, request, stop, asked, spec, locale, validator, actor: this.#actor, report };
    const unattended = options.defaults === true && !this.#signals.some((signal) => signal?.aborted);
    const mayDefault = requestTable.next("open", { type: "default" }, { unattended, must: stop.name === "MUST" });
    let reply: LastReply | undefined = mayDefault && (await defaultReply(asking));
    // Describing a request copies its spec, which is not worth doing when nobody listens.
    if (!reply && options.onEvent && request.state === "open")
      emit({ type: "waiting", repeat: !made, ...describeRequest(request, asked) });
    let won = false;
    try {
      reply ??= await this.#presenter.ask(asking);
      if (reply?.is === "back") await this.#goBack(request);
      else if (reply) won = await settle(asking, reply, now);
    } finally {
      report.send(won);
    }
    const value = await ledger.answerTo(request);
    if (request.reply?.type === "answer") {
      const { by, note } = request.reply;
      emit({ type: "answered", ref: request.record.ref, id, value: structuredClone(value), by, note });
    }
    if (reply && !won && request.reply) await this.#presenter.show(tooLate(request, value, asked, locale));
    return won && reply?.is === "answer" && isSecret(asked) ? reply.value : undefined;
  }

  /**
   * Closes a second menu, and uses up the answer that opened it, so that the first is asked as a new request. A crash
   * between the two records only asks the second menu again.
   */
  async #goBack(secondMenu: Request): Promise<void> {
    await makeStale(this.#records.ledger, this.#session.now, () => [secondMenu]);
    // An answer from elsewhere came first, and stands.
    if (secondMenu.reply) return;
    await this.#markUsed(this.#taken.splice(0));
    this.#actor.send({ type: "back" });
  }

  async #end(): Promise<Ending<Outcome> | undefined> {
    const { id, key, stop } = this.#raised;
    const session = this.#session;
    const records = this.#records;
    const state = this.#actor.getSnapshot().value;
    if (usesUp({ type: "stop.ended" }, { lasting: records.lasting }) && !(await this.#markUsed(this.#taken)))
      return undefined;
    await records.closeOpen();
    const { by, note, skip, at: timestamp = new Date(session.now()).toISOString() } = this.#last?.reply ?? {};
    if (state === "blocked" || state === "cancelled") return { status: state, id, by, note };

    if (state === "skipped-logged") {
      const skipped = { id, key, line: skip ?? (stop.skipLine?.(false) as string), by, note, timestamp };
      session.skips.push(skipped);
      await records.showOnce(async () => {
        session.emit({ type: "skipped", ...skipped });
        await this.#presenter.show({ title: skipped.line, sections: [] });
        // The event has gone out, with or without a host, and must not go out twice.
        return true;
      });
    }
    if (this.#passedCheck) session.pass?.passedChecks.add(this.#passedCheck);
    return { status: "done", value: { value: stop.result(this.#answers, timestamp), by, note, timestamp } };
  }

  #markUsed(requests: readonly Request[]): Promise<boolean> {
    if (this.#records.abandoned) throw haltError({ status: "suspended", id: this.#raised.id });
    return markUsed(this.#records.ledger, this.#session.now, requests);
  }

  #replacedError(): HoldpointError {
    const { id } = this.#raised;
    const message = `${quote(id)} was replaced by a newer request with the same id and key, so it is no longer asked.`;
    return new HoldpointError("closed", message, { id, ref: this.#last?.record.ref });
  }
}

function usesUp(event: RequestEvent, facts: RequestFacts): boolean {
  return requestTable.next("answered", event, facts) === "used";
}

async function defaultReply({ asked, locale, validator }: HostRequest): Promise<FinalReply | undefined> {
  const { value, refusal } = readDefault(asked, locale);
  if (refusal || (await validated(value, validator, asked, locale)).refusal) return undefined;
  return { is: "answer", value, by: "default", via: "default", unattended: true };
}
