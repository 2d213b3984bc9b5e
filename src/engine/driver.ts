import { requestTable } from "../../machines/request.ts";
import type { Part, RequestEvent, RequestFacts, RequestState } from "../../machines/terms.ts";
import { unlessAborted, withSignal } from "../common/abort.ts";
import { HoldpointError } from "../common/error.ts";
import { haltError } from "../common/halt.ts";
import type { Json } from "../common/json.ts";
import { quote } from "../common/messages.ts";
import type { Person } from "../common/person.ts";
import type { HostRequest } from "../inbox/ask-host.ts";
import { restsOnLapsedGrant } from "../inbox/grants.ts";
import { readEdit } from "../inbox/refusals.ts";
import { makeStale, markUsed, settle } from "../inbox/settle.ts";
import { StopActor } from "../inbox/stop-actor.ts";
import type { Request } from "../journal/history.ts";
import { timeOf } from "../journal/ledger.ts";
import { readValue } from "../replies/read.ts";
import { validated } from "../replies/reply.ts";
import type { Check } from "../stops/checkpoints/spec.ts";
import type { Answers, Asked } from "../stops/spec/stop.ts";
import { discardIfForged } from "./forgery.ts";
import { Presenter } from "./presenter.ts";
import type { RaisedStop, StopEnding } from "./raised-stop.ts";
import type { Session } from "./session.ts";
import type { StopRecords } from "./stop-records.ts";
import { type Waited, waitFor } from "./wait.ts";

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
  /** Who left the prompt, if they could not cancel the request itself. */
  #left: Person | undefined;
  /** Why the next question is asked: what the check threw, or what was wrong with a recorded answer. */
  #reason: string | undefined;
  /** The `seq` of the record of this stop's passed check. */
  #passedCheck: number | undefined;

  constructor(session: Session, raised: RaisedStop, records: StopRecords) {
    this.#session = session;
    this.#raised = raised;
    this.#records = records;
    const facts = {
      checkReliedOn: records.facts?.checkReliedOn,
      failureAnswered: records.current("retry")?.state === "answered",
    };
    this.#actor = new StopActor(raised.stop, facts, (machine, state) =>
      session.emit({ type: "state", id: raised.id, machine, state }),
    );
    this.#signals = [raised.signal, ...session.signals, session.pass?.signal];
    this.#presenter = new Presenter(session, raised, this.#signals);
  }

  /** Gives undefined if another caller used the answer first, so that the stop must be asked anew. */
  async drive(): Promise<StopEnding | undefined> {
    const { id, stop } = this.#raised;
    const actor = this.#actor;
    try {
      if (!stop.ask) await this.#records.showOnce(() => this.#presenter.show(stop.view));
      actor.send({ type: "rendered" });
      // An expiry comes before the check, which might otherwise pass and let the stop through.
      const expired = stop.hold || this.#raised.expires ? await this.#records.expired() : undefined;
      if (expired) return await this.#expire(expired);
      while (!actor.ended) {
        const part = actor.context.part as Part;
        if (await (part === "check" ? this.#check() : this.#ask(part))) continue;
        if (this.#last?.reply?.type === "expired") return await this.#expire(this.#last);
        const ref = this.#last?.state === "open" ? this.#last.record.ref : undefined;
        if (this.#left) return { status: "cancelled", id, ref, by: this.#left.by, note: this.#left.note };
        return { status: "suspended", id, ref, cause: this.#presenter.failure };
      }
      return await this.#end();
    } finally {
      this.#presenter.leave();
    }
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

  /** Raises one question, waits for it, and gives its answer to the machine. Gives false if no answer will come. */
  async #ask(part: Part): Promise<boolean> {
    const { spec, stop, validator, editing, editorsYes } = this.#raised;
    const { locale, now } = this.#session;
    const { ledger } = this.#records;
    const asked = stop.ask?.(part, this.#reason) as Asked;
    const custom = stop.name === "custom" || undefined;
    const { request, made } =
      this.#records.resume(part) ?? (await this.#records.raise(part, { spec, locale, custom, reason: this.#reason }));
    if (!request && this.#records.replaced) throw this.#replacedError();
    if (!request) return false;
    if (!made && ledger.journal?.inbox && (await discardIfForged(ledger, request, this.#raised, now))) return true;
    this.#last = request;
    this.#reason = undefined;
    if (request.state === "open") this.#session.pass?.raised.add(request);
    if (!made && request.state === "open") await ledger.refresh();
    const asking = { ledger, request, stop, asked, spec, locale, validator, editing, actor: this.#actor };
    // An inbox server takes a yes only from its giver, so there the editor approves again.
    if (made && editorsYes && part !== "retry" && !ledger.journal?.inbox) await settle(asking, editorsYes, now);
    const { secret, left, back }: Waited =
      request.state === "open" ? await waitFor(this.#session, this.#presenter, asking, !made) : {};
    this.#left = left;
    if (back && (await this.#goBack(request))) return true;
    if (request.state === "open" || request.reply?.type === "expired") return false;
    if (request.replaced) throw this.#replacedError();
    if (request.state === "cancelled" || request.state === "withdrawn") this.#actor.send({ type: "cancel" });
    else await this.#take(part, asking, secret);
    return true;
  }

  /** Checks a recorded answer, and sends it to the machine. One that does not stand is used up, and asked for again. */
  async #take(part: Part, { ledger, request, asked, locale }: HostRequest, secret: Json | undefined): Promise<void> {
    const { validator, editing, singleUse } = this.#raised;
    const { value = secret, input } = request.reply?.unloaded ? await ledger.answerTo(request) : (request.reply ?? {});
    if (value === undefined) return;
    // A journal is trusted no more than a host, and an answer from elsewhere has not met the caller's validator.
    const read = readValue(asked, value, locale);
    const checked = read.refusal || !validator ? read : await validated(read.value, validator, asked, locale);
    const refusal =
      checked.refusal ?? (input === undefined ? undefined : (await readEdit(input, editing, locale)).refusal);
    if (secret !== undefined) this.#session.keepSecret(secret, checked.value);
    const lapsed =
      request.reply?.granted !== undefined &&
      restsOnLapsedGrant(ledger.history, request, await timeOf(ledger.journal, this.#session.now));
    const valid = !refusal && !lapsed;
    if (!usesUp({ type: "read", valid }, { part, singleUse: singleUse?.includes(value) })) this.#taken.push(request);
    else if (!(await this.#markUsed([request]))) return;
    this.#reason = refusal?.message;
    this.#answers[part] = checked.value as Json;
    this.#actor.send(valid ? { type: "answer", value: read.value } : { type: "refuse" });
  }

  /**
   * Closes a second menu, and uses up the answer that opened it, so that the first is asked as a new request. A crash
   * between the two records only asks the second menu again. Gives false if an answer from elsewhere came first.
   */
  async #goBack(secondMenu: Request): Promise<boolean> {
    await makeStale(this.#records.ledger, this.#session.now, () => [secondMenu]);
    if (secondMenu.reply) return false;
    await this.#markUsed(this.#taken.splice(0));
    this.#actor.send({ type: "back" });
    return true;
  }

  /** Ends the stop at its deadline. Unlike an answer, an expiry is told to everyone who waited, whoever uses it up. */
  async #expire(request: Request): Promise<StopEnding> {
    const { id, stop } = this.#raised;
    const facts = { lasting: this.#records.lasting, must: stop.name === "MUST" };
    const unused = this.#records.requests.filter(
      (each) => each.record.seq <= request.record.seq && usesUp({ type: "stop.ended" }, facts, each.state),
    );
    await this.#markUsed(unused);
    await this.#records.closeOpen();
    const catchable = requestTable.next("expired", { type: "catch" }, facts) !== undefined;
    return { status: "expired", id, ref: request.record.ref, catchable };
  }

  async #end(): Promise<StopEnding | undefined> {
    const { id, key, stop } = this.#raised;
    const session = this.#session;
    const records = this.#records;
    const state = this.#actor.state;
    if (usesUp({ type: "stop.ended" }, { lasting: records.lasting }) && !(await this.#markUsed(this.#taken)))
      return undefined;
    if (records.hasOpen) await records.closeOpen();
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
    return {
      status: "done",
      value: { value: stop.result(this.#answers, timestamp), by, note, timestamp },
      requests: this.#taken,
    };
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

function usesUp(event: RequestEvent, facts: RequestFacts, state: RequestState = "answered"): boolean {
  return requestTable.next(state, event, facts) === "used";
}
