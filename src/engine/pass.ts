import { HoldpointError } from "../common/error.ts";
import { type Ending, type Halt, haltError } from "../common/halt.ts";
import type { Request } from "../journal/history.ts";
import type { Lease } from "../journal/journal.ts";
import type { Ledger } from "../journal/ledger.ts";

/** A workflow that catches this many rejections is retrying in a loop, and is left where it stands. */
const MAX_CALLS_AFTER_HALT = 100;

const ignore = (): void => {};

/**
 * One pass of a workflow over its journal, and the latch that ends it.
 *
 * A block, a cancel, an expired MUST or a storage failure halts the pass at once. A suspension is held back until no other branch can
 * get any further, so that all of them raise their requests. Meanwhile no new step starts.
 */
export class Pass {
  readonly ledger: Ledger;
  /** The requests that were open when this pass raised them. */
  readonly raised = new Set<Request>();
  /** The `seq` of the checks that have passed since a step last started. */
  readonly passedChecks = new Set<number>();
  /** Resolves if the workflow will not unwind. */
  readonly abandoned: Promise<undefined>;
  lease: Lease | undefined;
  halted: Halt | undefined;
  failure: HoldpointError | undefined;
  suspending: Halt | undefined;
  readonly #controller = new AbortController();
  readonly #occurrences = new Map<string, number>();
  readonly #working = new Set<Promise<unknown>>();
  readonly #callers = new Map<Promise<unknown>, (error: unknown) => void>();
  #error: HoldpointError | undefined;
  #aside = 0;
  #callsAfterHalt = 0;
  #abandon = ignore;

  constructor(ledger: Ledger) {
    this.ledger = ledger;
    this.abandoned = new Promise((resolve) => {
      this.#abandon = () => resolve(undefined);
    });
  }

  /** Aborts when open prompts are no longer wanted. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Which time this is, from 1, that the pass has met this identity. */
  occurrence(identity: string): number {
    const count = (this.#occurrences.get(identity) ?? 0) + 1;
    this.#occurrences.set(identity, count);
    return count;
  }

  /** Runs a stop or a step, and gives the promise that the workflow awaits. */
  track<Value>(task: () => Promise<Ending<Value>>): Promise<Value> {
    if (this.#error) return this.#refuse(this.#error);
    let settle!: { resolve: (value: Value) => void; reject: (error: unknown) => void };
    const promise = new Promise<Value>((resolve, reject) => {
      settle = { resolve, reject };
    });
    this.#callers.set(promise, settle.reject);
    const ended = (): void => {
      this.#working.delete(work);
      this.#suspendWhenIdle();
    };
    const work = task().then(
      (ending) => {
        if (ending.status === "suspended") this.suspending ??= ending;
        else if (ending.status !== "done" && ending.catchable) this.#reject(promise, haltError(ending));
        else if (ending.status !== "done") this.#halt(ending);
        else if (this.#callers.delete(promise)) settle.resolve(ending.value);
        ended();
      },
      (error) => {
        if (isFailure(error)) this.#fail(error);
        else this.#reject(promise, error);
        ended();
      },
    );
    this.#working.add(work);
    return promise;
  }

  /** A step's own work does not hold a suspension back: it might be waiting for the very stop that is suspended. */
  aside<Value>(running: Promise<Value>): Promise<Value> {
    this.#aside++;
    this.#suspendWhenIdle();
    return running.finally(() => this.#aside--);
  }

  /** Closes open prompts, and waits for the steps in flight. No call is taken after this. */
  async finish(): Promise<void> {
    this.#error ??= new HoldpointError("invalid", "This run has ended. Await every stop and step inside its workflow.");
    this.#controller.abort();
    await Promise.all(this.#working);
    if (this.suspending) this.#halt(this.suspending);
  }

  /** Rejects one call, and lets the pass go on. */
  #reject(promise: Promise<unknown>, error: unknown): void {
    this.#callers.get(promise)?.(error);
    this.#callers.delete(promise);
  }

  #suspendWhenIdle(): void {
    const idle = (): boolean => this.#working.size === this.#aside;
    if (!this.suspending || this.halted || !idle()) return;
    // A timer, so that a branch that has just been given its answer reaches its next stop first.
    setTimeout(() => idle() && this.#halt(this.suspending as Halt));
  }

  #halt(halt: Halt): void {
    if (this.halted) return;
    this.halted = halt;
    this.#unwind(haltError(halt));
  }

  #fail(error: HoldpointError): void {
    this.failure ??= error;
    this.halted ??= { status: "suspended", id: "" };
    this.#unwind(error);
  }

  #unwind(error: HoldpointError): void {
    this.#error = error;
    this.#controller.abort();
    for (const [promise, reject] of this.#callers) {
      // The workflow may be unwound before it gets to await this one. The run's result reports the halt.
      promise.catch(ignore);
      reject(error);
    }
    this.#callers.clear();
  }

  #refuse(error: HoldpointError): Promise<never> {
    if (++this.#callsAfterHalt > MAX_CALLS_AFTER_HALT) {
      this.#abandon();
      return new Promise(ignore);
    }
    const refusal = Promise.reject(error);
    if (this.halted) refusal.catch(ignore);
    return refusal;
  }
}

function isFailure(error: unknown): error is HoldpointError {
  return error instanceof HoldpointError && (error.code === "storage" || error.code === "damaged");
}
