import type { Part } from "../../machines/terms.ts";
import { unlessAborted, withSignal } from "../abort.ts";
import type { Check } from "../checkpoints/spec.ts";
import { HoldpointError, messageOf } from "../error.ts";
import type { Ending } from "../halt.ts";
import type { HostRequest } from "../inbox/ask-host.ts";
import { describeRequest } from "../inbox/pending.ts";
import { settle } from "../inbox/settle.ts";
import { actorFor, type StopActor } from "../inbox/stop-actor.ts";
import type { Request } from "../journal/history.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Person } from "../person.ts";
import type { Validator } from "../questions/spec.ts";
import { readDefault, readValue } from "../replies/read.ts";
import { type FinalReply, isSecret, validated } from "../replies/reply.ts";
import { quote } from "../spec/issues.ts";
import type { Answers, Asked, Stop } from "../spec/stop.ts";
import { Presenter } from "./presenter.ts";
import type { Session } from "./session.ts";
import type { StopRecords } from "./stop-records.ts";
import { tooLate } from "./too-late.ts";

/** How a stop ended well: what the caller asked for, and who answered. */
export interface Outcome<Value = unknown> extends Person {
  readonly value: Value;
  readonly timestamp: string;
}

/** A stop as a caller raised it: its identity, its parsed spec and the code that goes with it. */
export interface RaisedStop {
  readonly id: string;
  readonly key: string | undefined;
  readonly digest: string;
  readonly spec: JsonObject;
  readonly stop: Stop;
  readonly check?: Check | undefined;
  readonly validator?: Validator | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Answers that are used up when they are given, so that a later call asks again. */
  readonly passing?: readonly Json[] | undefined;
  /** False once the journal shows that there is nothing left to ask. */
  readonly wanted?: (() => boolean) | undefined;
  /** Whether its request takes the place of open ones that have its id and key, and other content. */
  readonly replaces: boolean;
}

/** Carries out what a stop's machine wants done, and tells it what came of that. The machine decides the rest. */
export class Driver {
  readonly #session: Session;
  readonly #raised: RaisedStop;
  readonly #records: StopRecords;
  readonly #actor: StopActor;
  readonly #presenter: Presenter;
  readonly #signals: readonly (AbortSignal | undefined)[];
  readonly #answers: Answers = {};
  /** The requests whose answers this stop rests on. */
  readonly #used: Request[] = [];
  /** The length of the journal when this stop was raised. */
  readonly #startedAt: number;
  #last: Request | undefined;
  /** Why the next question is asked: what the check threw, or what was wrong with a recorded answer. */
  #reason: string | undefined;
  #passedCheck: number | undefined;

  constructor(session: Session, raised: RaisedStop, records: StopRecords) {
    this.#session = session;
    this.#raised = raised;
    this.#records = records;
    this.#startedAt = records.ledger.history.length;
    this.#actor = actorFor(raised.stop);
    this.#signals = [raised.signal, ...session.signals, session.pass?.signal];
    this.#presenter = new Presenter(session, raised, this.#signals);
  }

  /** Undefined if another caller took the answer, so that the stop must be asked anew. */
  async drive(): Promise<Ending<Outcome> | undefined> {
    const { id, stop } = this.#raised;
    const actor = this.#start();
    try {
      if (!stop.ask) await this.#records.showOnce(() => this.#presenter.show(stop.view));
      actor.send({ type: "rendered" });
      while (actor.getSnapshot().status === "active") {
        const part = actor.getSnapshot().context.parts[0] as Part;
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

  /** False if an abort came first: a check that hangs must not hold the run, and its lease, for ever. */
  async #check(): Promise<boolean> {
    const passed = await this.#runCheck();
    if (passed !== undefined) this.#actor.send({ type: passed ? "check.passed" : "check.failed" });
    return passed !== undefined;
  }

  async #runCheck(): Promise<boolean | undefined> {
    const session = this.#session;
    const records = this.#records;
    if (records.facts?.checkReliedOn) return true;
    // A person has answered the last failure from elsewhere. If they said stop, a lucky pass must not overrule them.
    if (records.current("retry")?.state === "answered") return false;

    let passed: boolean | undefined = false;
    this.#reason = undefined;
    try {
      const check = async (): Promise<boolean> => (await session.nesting.inside(this.#raised.check as Check)) === true;
      passed = await withSignal(this.#signals, async (signal) =>
        signal.aborted ? undefined : unlessAborted(check(), signal),
      );
    } catch (error) {
      this.#reason = session.masked(messageOf(error)).slice(0, 2000);
    }
    if (passed === undefined) return passed;
    const seq = await records.recordCheck(passed);
    if (passed) this.#passedCheck = seq;
    session.emit({ type: "checked", id: this.#raised.id, passed, reason: this.#reason });
    return passed;
  }

  /** False if the request is left pending. */
  async #ask(part: Part): Promise<boolean> {
    const { spec, stop, validator, passing, wanted = () => true, replaces } = this.#raised;
    const { locale } = this.#session;
    const asked = stop.ask?.(part, this.#reason) as Asked;
    const custom = stop.name === "custom" || undefined;
    const about = { spec, locale, custom, reason: this.#reason, replaces };
    const { request, made } = await this.#records.raise(part, {
      ...about,
      wanted: () => wanted() && !this.#outdated(),
    });
    if (!request && this.#outdated()) throw this.#replacedError();
    if (!request) return false;
    this.#last = request;
    this.#session.pass?.raised.add(request);
    if (!made && request.state === "open") await this.#records.ledger.refresh();
    const secret = request.state === "open" ? await this.#wait(request, asked, made) : undefined;
    this.#reason = undefined;
    if (request.state === "open") return false;
    if (request.replaced) throw this.#replacedError();
    if (request.state === "cancelled") this.#actor.send({ type: "cancel" });
    const value = secret ?? request.reply?.value;
    if (value === undefined) return true;

    // A journal is no more trusted than a host, and an answer from elsewhere has not met the caller's validator.
    const read = readValue(asked, value, locale);
    const { value: answer, refusal } = read.refusal ? read : await validated(read.value, validator, asked, locale);
    if (secret !== undefined) this.#session.keepSecret(secret, answer);
    if (refusal || asked.once || passing?.includes(value)) {
      if (!(await this.#records.markUsed([request]))) return true;
    } else this.#used.push(request);
    this.#reason = refusal?.message;
    this.#answers[part] = answer as Json;
    this.#actor.send(refusal ? { type: "refuse" } : { type: "answer", value: read.value });
    return true;
  }

  /** Whether a newer version was raised between two of this stop's questions, when it had no open request to close. */
  #outdated(): boolean {
    const since = this.#last?.reply?.seq;
    if (!this.#raised.replaces || since === undefined) return false;
    return this.#records.otherVersions().some(({ record }) => record.seq > Math.max(since, this.#startedAt));
  }

  #replacedError(): HoldpointError {
    const { id } = this.#raised;
    const message = `${quote(id)} was replaced by a newer request with the same id and key, so it is no longer asked.`;
    return new HoldpointError("closed", message, { id, ref: this.#last?.record.ref });
  }

  /** Waits for an open request to close. Gives the answer if it is a secret, which the journal does not hold. */
  async #wait(request: Request, asked: Asked, made: boolean): Promise<Json | undefined> {
    const { id, spec, stop, validator } = this.#raised;
    const { emit, locale, now, options } = this.#session;
    const { ref } = request.record;
    const asking = { ledger: this.#records.ledger, request, stop, asked, spec, locale, validator, actor: this.#actor };
    const unattended = options.defaults === true && !this.#signals.some((signal) => signal?.aborted);
    let reply = unattended ? await defaultReply(asking) : undefined;
    // Describing a request copies its spec, which is not worth doing when nobody listens.
    if (!reply && options.onEvent) emit({ type: "waiting", repeat: !made, ...describeRequest(request, asked) });
    reply ??= await this.#presenter.ask(asking);
    const won = reply && (await settle(asking, reply, now));
    if (request.state === "answered") {
      const { value, by, note } = request.reply ?? {};
      emit({ type: "answered", ref, id, value: structuredClone(value), by, note });
    }
    if (reply && !won && request.reply) await this.#presenter.show(tooLate(request, asked, this.#session.locale));
    return won && reply?.is === "answer" && isSecret(asked) ? reply.value : undefined;
  }

  async #end(): Promise<Ending<Outcome> | undefined> {
    const { id, key, stop } = this.#raised;
    const session = this.#session;
    const records = this.#records;
    const state = this.#actor.getSnapshot().value;
    if (!records.lasting && !(await records.markUsed(this.#used))) return undefined;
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
}

async function defaultReply({ asked, locale, validator }: HostRequest): Promise<FinalReply | undefined> {
  const { value, refusal } = readDefault(asked, locale);
  if (refusal || (await validated(value, validator, asked, locale)).refusal) return undefined;
  return { is: "answer", value, by: "default", unattended: true };
}
