// Decides when each run is read: all of them at the start, and then those that change or that could not be read.
import { Queue } from "../../common/queue.ts";
import { pauseMs } from "../../journal/outage.ts";
import type { Run, Runs, Wanted } from "../../journal/runs.ts";
import type { Faults } from "./faults.ts";

/** What the follower needs of the index. */
export interface Reader {
  /** Gives false if the store failed, and the run should be read again later. `passing` is for a pass over many runs. */
  read(name: string, passing: boolean): Promise<boolean>;
  learn(run: Run): string;
  /** The runs that had an open request when they were last read. */
  waiting(): Iterable<string>;
  readonly faults: Faults;
}

/** How many runs are read at once. It leaves a pool of ten some connections for answers. */
const READERS = 8;
/** For a store that cannot say when it has changed. */
const POLL_MS = 250;
const SLOWEST_POLL_MS = 5000;
/** The pause is at least this many times as long as the poll before it, so that a large inbox is not read all the time. */
const IDLE_RATIO = 20;

export class Follower {
  /** Resolves once every run that waits has been read. While the store cannot be listed, it is a rejected promise. */
  waitingRead: Promise<void>;
  /** The same, for every run. */
  allRead: Promise<void>;
  readonly #runs: Runs;
  readonly #reader: Reader;
  readonly #signal: AbortSignal;
  readonly #waitingOnly: boolean;
  readonly #onStarted: () => void;
  readonly #turns = new Queue<string>();
  /** By run, the read that has not begun yet. */
  readonly #next = new Map<string, Promise<boolean>>();
  readonly #changed = new Set<string>();
  readonly #failed = new Set<string>();
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();
  #readers = 0;
  #retrying = false;

  constructor(runs: Runs, reader: Reader, options: { signal: AbortSignal; waitingOnly: boolean; started(): void }) {
    this.#runs = runs;
    this.#reader = reader;
    this.#signal = options.signal;
    this.#waitingOnly = options.waitingOnly;
    this.#onStarted = options.started;
    const watch = runs.watch?.({
      changed: (run) => this.changed(reader.learn(run)),
      failing: (error) => (error ? reader.faults.add(undefined, error) : reader.faults.clear(undefined)),
    });
    this.#signal.addEventListener("abort", () => {
      watch?.stop();
      for (const timer of this.#timers) clearTimeout(timer);
    });
    this.waitingRead = this.allRead = Promise.resolve();
    this.#start(watch?.ready, 1);
  }

  /** Reads the run's new records. Callers who ask before the read has begun share it. */
  read(name: string, passing = false): Promise<boolean> {
    const next =
      this.#next.get(name) ??
      this.#turns.run(async () => {
        this.#next.delete(name);
        if (this.#signal.aborted || (await this.#reader.read(name, passing))) return true;
        this.#failed.add(name);
        if (!this.#retrying) this.#retry(1);
        return false;
      }, name);
    this.#next.set(name, next);
    return next;
  }

  /** Reads the run soon. Any number may change at once, and only a few are read at a time. */
  changed(name: string): void {
    this.#changed.add(name);
    if (this.#readers < READERS) void this.#readChanged();
  }

  async #readChanged(): Promise<void> {
    this.#readers++;
    for (const name of this.#changed) {
      this.#changed.delete(name);
      await this.read(name);
    }
    this.#readers--;
  }

  #start(watching: Promise<void> | undefined, attempt: number): void {
    const read = new Set<string>();
    const scan = async (wanted: Wanted): Promise<void> => {
      const names = (await this.#list(wanted)).filter((name) => !read.has(name));
      for (const name of names) read.add(name);
      await this.#readEach(names);
    };
    // The watch comes first, so that nothing is written unseen between the two.
    this.waitingRead = Promise.resolve(watching)
      .then(() => scan({ waiting: true }))
      .then(this.#onStarted);
    this.allRead = this.waitingRead.then(() => (this.#waitingOnly ? undefined : scan({})));
    this.allRead.then(
      () => watching || this.#later(POLL_MS, () => this.#poll()),
      () => this.#later(pauseMs(attempt), () => this.#start(watching, attempt + 1)),
    );
  }

  async #list(wanted: Wanted): Promise<string[]> {
    if (this.#signal.aborted) return [];
    try {
      // Someone who watches from a terminal is told of a missing place, as it may be a slip.
      const runs = await this.#runs.list(this.#waitingOnly ? wanted : { ...wanted, orNone: true, unverified: true });
      this.#reader.faults.clear(undefined);
      return runs.map((run) => this.#reader.learn(run));
    } catch (error) {
      this.#reader.faults.add(undefined, error);
      throw error;
    }
  }

  async #readEach(names: Iterable<string>, passing = true): Promise<void> {
    const rest = [...names].values();
    const work = async (): Promise<void> => {
      for (const name of rest) if (!this.#signal.aborted) await this.read(name, passing);
    };
    await Promise.all(Array.from({ length: READERS }, work));
  }

  async #poll(): Promise<void> {
    const start = performance.now();
    const names = await this.#list({ waiting: true }).catch(() => undefined);
    if (names) await this.#readEach(new Set([...names, ...this.#reader.waiting()]), false);
    const pause = Math.max(POLL_MS, (performance.now() - start) * IDLE_RATIO);
    this.#later(Math.min(pause, SLOWEST_POLL_MS), () => this.#poll());
  }

  /** It stops at the first run that fails again, which goes to the back. So an outage costs one read for each pause. */
  #retry(attempt: number): void {
    this.#retrying = true;
    this.#later(pauseMs(attempt), async () => {
      for (const name of this.#failed) {
        this.#failed.delete(name);
        if (!(await this.read(name, true))) return this.#retry(attempt + 1);
      }
      this.#retrying = false;
    });
  }

  #later(ms: number, task: () => unknown): void {
    if (this.#signal.aborted) return;
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      task();
    }, ms);
    this.#timers.add(timer);
  }
}
