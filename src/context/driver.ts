import type { Part } from "../../machines/terms.ts";
import type { Check } from "../checkpoints/spec.ts";
import { messageOf } from "../error.ts";
import type { Request } from "../journal/history.ts";
import type { Person } from "../journal/record.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Validator } from "../questions/spec.ts";
import { readValue } from "../replies/read.ts";
import type { Answers, Asked, Stop } from "../spec/stop.ts";
import { Attendant } from "./attend.ts";
import type { Ending } from "./ending.ts";
import { actorFor, type StopActor } from "./machines.ts";
import { describeRequest } from "./pending.ts";
import type { Session } from "./session.ts";
import { replyEntry, type Thread } from "./thread.ts";
import { tooLate } from "./too-late.ts";
import { isSecret, validated } from "./verdict.ts";

/** How a stop ended well: what the caller asked for, and who answered. */
export interface Outcome<Value = unknown> extends Person {
  readonly value: Value;
  readonly timestamp: string;
}

/** One call of `ctx`, parsed. */
export interface Call {
  readonly id: string;
  readonly key: string | undefined;
  readonly spec: JsonObject;
  readonly stop: Stop;
  readonly check?: Check | undefined;
  readonly validator?: Validator | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Answers that are used up when they are given, so that a later call asks again. */
  readonly passing?: readonly Json[] | undefined;
  /** False once the journal shows that there is nothing left to ask. */
  readonly wanted?: (() => boolean) | undefined;
}

/** Carries out what a stop's machine wants done, and tells it what came of that. The machine decides the rest. */
export class Driver {
  readonly #session: Session;
  readonly #call: Call;
  readonly #thread: Thread;
  readonly #actor: StopActor;
  readonly #attendant: Attendant;
  readonly #answers: Answers = {};
  /** The requests whose answers this stop rests on. */
  readonly #used: Request[] = [];
  #last: Request | undefined;
  /** Why the next question is asked: what the check threw, or what was wrong with a recorded answer. */
  #reason: string | undefined;
  #passedCheck: number | undefined;

  constructor(session: Session, call: Call, thread: Thread) {
    this.#session = session;
    this.#call = call;
    this.#thread = thread;
    this.#actor = actorFor(call.stop);
    this.#attendant = new Attendant(session, call.signal);
  }

  /** Undefined if another caller took the answer, so that the stop must be asked anew. */
  async drive(): Promise<Ending<Outcome> | undefined> {
    const { id, stop } = this.#call;
    const actor = this.#start();
    try {
      if (!stop.ask) await this.#thread.showOnce(() => this.#attendant.show(stop.view, this.#about));
      actor.send({ type: "rendered" });
      while (actor.getSnapshot().status === "active") {
        const part = actor.getSnapshot().context.parts[0] as Part;
        if (!(await (part === "check" ? this.#check() : this.#ask(part)))) {
          const ref = this.#last?.state === "open" ? this.#last.record.ref : undefined;
          return { status: "suspended", id, ref, cause: this.#attendant.failure };
        }
      }
      return await this.#end();
    } finally {
      this.#attendant.leave();
    }
  }

  get #about(): { id: string; spec: JsonObject; locale: Session["locale"] } {
    return { id: this.#call.id, spec: this.#call.spec, locale: this.#session.locale };
  }

  #start(): StopActor {
    let before: string | undefined;
    this.#actor.subscribe(({ value: state, machine }) => {
      if (state !== before) this.#session.emit({ type: "state", id: this.#call.id, machine: machine.id, state });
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
    const thread = this.#thread;
    if (thread.checkStands) return true;
    // A person has answered the last failure from elsewhere. If they said stop, a lucky pass must not overrule them.
    if (thread.current("retry")?.state === "answered") return false;

    let passed: boolean | undefined = false;
    this.#reason = undefined;
    try {
      const check = async (): Promise<boolean> => (await session.nesting.inside(this.#call.check as Check)) === true;
      passed = await this.#attendant.unlessAborted(check);
    } catch (error) {
      this.#reason = session.masked(messageOf(error)).slice(0, 2000);
    }
    if (passed === undefined) return passed;
    const seq = await thread.recordCheck(passed);
    if (passed) this.#passedCheck = seq;
    session.emit({ type: "checked", id: this.#call.id, passed, reason: this.#reason });
    return passed;
  }

  /** False if the request is left pending. */
  async #ask(part: Part): Promise<boolean> {
    const { spec, stop, validator, passing, wanted } = this.#call;
    const { locale } = this.#session;
    const asked = stop.ask?.(part, this.#reason) as Asked;
    const custom = stop.name === "custom" || undefined;
    const [request, made] = await this.#thread.raise(part, { spec, locale, custom, reason: this.#reason }, wanted);
    if (!request) return false;
    this.#last = request;
    this.#session.pass?.raised.add(request);
    if (!made && request.state === "open") await this.#thread.ledger.refresh();
    const secret = request.state === "open" ? await this.#wait(request, asked, made) : undefined;
    this.#reason = undefined;
    if (request.state === "open") return false;
    if (request.state === "cancelled") this.#actor.send({ type: "cancel" });
    const value = secret ?? request.reply?.value;
    if (value === undefined) return true;

    // A journal is no more trusted than a host, and an answer from elsewhere has not met the caller's validator.
    const read = readValue(asked, value, locale);
    const { value: answer, refusal } = read.refusal ? read : await validated(read.value, validator, asked, locale);
    if (secret !== undefined) this.#session.keepSecret(secret, answer);
    if (refusal || asked.once || passing?.includes(value)) {
      if (!(await this.#thread.deliver([request]))) return true;
    } else this.#used.push(request);
    this.#reason = refusal?.message;
    this.#answers[part] = answer as Json;
    this.#actor.send(refusal ? { type: "refuse" } : { type: "answer", value: read.value });
    return true;
  }

  /** Waits for an open request to close. Gives the answer if it is a secret, which the journal does not hold. */
  async #wait(request: Request, asked: Asked, made: boolean): Promise<Json | undefined> {
    const { stop, validator } = this.#call;
    const { emit } = this.#session;
    const { ref, id, reason } = request.record;
    const refusal = reason && !asked.once ? { message: reason } : undefined;
    const about = { ...this.#about, ref, asked, actor: this.#actor, validator, refusal };
    const waiting = (): void => {
      // Describing it copies the spec, which is not worth doing for nobody.
      if (this.#session.options.onEvent) emit({ type: "waiting", repeat: !made, ...describeRequest(request, asked) });
    };
    const reply = await this.#attendant.attend(request, this.#thread.ledger, about, waiting);
    const won = reply && (await this.#thread.close(request, replyEntry(ref, stop, asked, reply, this.#actor)));
    if (request.state === "answered") {
      const { value, by, note } = request.reply ?? {};
      emit({ type: "answered", ref, id, value: structuredClone(value), by, note });
    }
    if (reply && !won && request.reply)
      await this.#attendant.show(tooLate(request, asked, this.#session.locale), this.#about);
    return won && reply.is === "answer" && isSecret(asked) ? reply.value : undefined;
  }

  async #end(): Promise<Ending<Outcome> | undefined> {
    const { id, key, stop } = this.#call;
    const session = this.#session;
    const thread = this.#thread;
    const state = this.#actor.getSnapshot().value;
    if (!thread.lasting && !(await thread.deliver(this.#used))) return undefined;
    await thread.withdraw();
    const { by, note, skip, at: timestamp = new Date(session.now()).toISOString() } = this.#last?.reply ?? {};
    if (state === "blocked" || state === "cancelled") return { status: state, id, by, note };

    if (state === "skipped-logged") {
      const skipped = { id, key, line: skip ?? (stop.skipLine?.(false) as string), by, note, timestamp };
      session.skips.push(skipped);
      await thread.showOnce(async () => {
        session.emit({ type: "skipped", ...skipped });
        await this.#attendant.show({ title: skipped.line, sections: [] }, this.#about);
        // The event has gone out, with or without a host, and must not go out twice.
        return true;
      });
    }
    if (this.#passedCheck) session.pass?.passedChecks.add(this.#passedCheck);
    return { status: "done", value: { value: stop.result(this.#answers, timestamp), by, note, timestamp } };
  }
}
