import { withSignal } from "../common/abort.ts";
import type { Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import type { Ledger } from "../journal/ledger.ts";
import { announceRetry, mayPass, pauseMs } from "../journal/outage.ts";

interface Wait {
  readonly request: Request;
  readonly controller: AbortController;
  failure?: unknown;
}

/** How often journals are read unprompted. The more there are, the less often each is, so the total stays the same. */
interface Pace {
  readonly minMs: number;
  readonly msPerJournal: number;
  journals: number;
}

/** For stores that cannot say when they have changed. */
const polling: Pace = { minMs: 200, msPerJournal: 10, journals: 0 };
/** For those that can, in case one fails to. */
const checking: Pace = { minMs: 2000, msPerJournal: 1000, journals: 0 };

/** A prompt that is answered sooner than this, as a program would answer it, costs no read and no watch. */
const START_MS = 5;

/** Keeps one ledger up to date for as long as anything waits on it, with one read for all of them. */
class Watcher {
  readonly waits = new Set<Wait>();
  readonly #ledger: Ledger;
  readonly #journal: Journal;
  #pace: Pace | undefined;
  #unwatch: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout>;
  #failures = 0;
  #reading = false;
  #changedSince = false;

  constructor(ledger: Ledger, journal: Journal) {
    this.#ledger = ledger;
    this.#journal = journal;
    this.#timer = setTimeout(() => this.#start(), START_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    if (this.#pace) this.#pace.journals--;
    this.#unwatch?.();
  }

  #start(): void {
    try {
      this.#unwatch = this.#journal.watch?.((error) => (error ? this.#failed(error) : this.#read()));
    } catch {
      // A store that cannot watch just now can still be polled.
    }
    this.#pace = this.#unwatch ? checking : polling;
    this.#pace.journals++;
    void this.#read();
  }

  async #read(): Promise<void> {
    this.#changedSince = this.#reading;
    if (this.#reading || this.waits.size === 0) return;
    this.#reading = true;
    const { minMs, msPerJournal, journals } = this.#pace ?? polling;
    let pause = Math.max(minMs, msPerJournal * journals);
    try {
      await this.#ledger.refresh();
      this.#failures = 0;
    } catch (error) {
      this.#failed(error);
      pause = Math.max(pauseMs(this.#failures), polling.msPerJournal * journals);
    }
    this.#reading = false;
    for (const { request, controller } of this.waits) if (request.state !== "open") controller.abort();
    clearTimeout(this.#timer);
    // This timer is also what keeps the process alive during a wait.
    if (this.waits.size > 0) this.#timer = setTimeout(() => this.#read(), this.#changedSince ? 0 : pause);
  }

  #failed(error: unknown): void {
    if (mayPass(error)) announceRetry(this.#journal, error, ++this.#failures);
    else {
      for (const wait of this.waits) {
        wait.failure ??= error;
        wait.controller.abort();
      }
    }
  }
}

const watchers = new WeakMap<Ledger, Watcher>();

/** Adds a wait to its ledger's watcher, and gives the function that removes it. */
function join(ledger: Ledger, wait: Wait): () => void {
  if (!ledger.journal) return () => {};
  const watcher = watchers.get(ledger) ?? new Watcher(ledger, ledger.journal);
  watchers.set(ledger, watcher);
  watcher.waits.add(wait);
  return () => {
    watcher.waits.delete(wait);
    if (watcher.waits.size > 0) return;
    watchers.delete(ledger);
    watcher.stop();
  };
}

/**
 * Runs a task with a signal that aborts when the request is settled elsewhere, or when one of `signals` aborts. It rides
 * out an outage. If the journal is damaged or gone for good, the task is aborted too, and this rejects.
 */
export function whileOpen<Result>(
  { ledger, request }: { readonly ledger: Ledger; readonly request: Request },
  signals: readonly (AbortSignal | undefined)[],
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return withSignal(signals, async (signal, controller) => {
    const wait: Wait = { request, controller };
    if (request.state !== "open") controller.abort();
    const leave = join(ledger, wait);
    const result = await task(signal).finally(leave);
    if (wait.failure) throw wait.failure;
    return result;
  });
}
