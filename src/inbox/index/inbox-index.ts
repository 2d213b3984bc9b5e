import { isLive } from "../../../machines/grants.ts";
import { unlessAborted } from "../../common/abort.ts";
import { HoldpointError } from "../../common/error.ts";
import type { History } from "../../journal/history.ts";
import { isOverdue } from "../../journal/history.ts";
import type { Journal } from "../../journal/journal.ts";
import { type Clock, Ledger, timeOf } from "../../journal/ledger.ts";
import { asCaller, mayPass } from "../../journal/outage.ts";
import type { Run, Runs } from "../../journal/runs.ts";
import { isPruned } from "../../journal/tombstone.ts";
import { describeGrant, type LiveGrant } from "../grants.ts";
import { expireIfDue } from "../settle.ts";
import { Alarm } from "./alarm.ts";
import { type Change, changesBetween } from "./changes.ts";
import { Faults } from "./faults.ts";
import { Follower } from "./follower.ts";
import { Handles } from "./handles.ts";
import { type FoundDecision, newestFirst, type Search } from "./history.ts";
import { type BriefRequest, type ListedRequest, listedRequest, type OpenRequest } from "./listed.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { compare, cursorOf, positionOf } from "./position.ts";

export type { BriefRequest, Change, FoundDecision, ListedRequest };

export interface IndexOptions {
  /** Is told once of each run that cannot be read, and of each outage. */
  report(error: unknown): void;
  readonly now?: Clock | undefined;
  /** For a watcher that is no server: it reads only runs that wait, writes no expiry, and reports a missing place. */
  readonly waitingOnly?: boolean;
}

const PAGE_REQUESTS = 50;
const MAX_PAGE_REQUESTS = 1000;
/** A page ends before it grows past this, unless it would be empty. */
const PAGE_BYTES = 1024 * 1024;

/** Knows what waits in many runs, and keeps up with whoever writes to them. The journals remain the only truth. */
export class InboxIndex {
  readonly #options: IndexOptions;
  readonly #now: Clock;
  readonly #closing = new AbortController();
  readonly #outlines = new Map<string, Outline>();
  readonly #listeners = new Set<(change: Change) => void>();
  readonly #handles: Handles;
  readonly #faults: Faults;
  readonly #deadlines: Alarm;
  readonly #follower: Follower;
  readonly #started: Promise<true>;
  #hasStarted = false;
  /** Every open request, oldest first. It is sorted again when it is needed after a change. */
  #sorted: OpenRequest[] | undefined;

  constructor(runs: Runs, options: IndexOptions) {
    const { signal } = this.#closing;
    this.#options = options;
    this.#now = options.now ?? Date.now;
    this.#handles = new Handles(runs);
    this.#faults = new Faults((error) => signal.aborted || options.report(error));
    this.#deadlines = new Alarm(this.#now, (run) => this.#follower.changed(run));
    let resolve: (started: true) => void;
    this.#started = new Promise((given) => {
      resolve = given;
    });
    const started = (): void => {
      this.#hasStarted = !signal.aborted;
      if (this.#hasStarted) resolve(true);
    };
    const reader = {
      read: (name: string, passing: boolean) => this.#read(name, passing),
      learn: (run: Run) => this.#handles.learn(run),
      waiting: () => this.#open().map(({ run }) => run),
      faults: this.#faults,
    };
    this.#follower = new Follower(runs, reader, { signal, started, waitingOnly: options.waitingOnly === true });
  }

  /** The run, with a cached handle to its journal. It need not have begun. */
  run(name: string): Run {
    return this.#handles.use(name, this.#outlines.get(name)?.bytes);
  }

  journal(run: string): Journal {
    return this.run(run).journal;
  }

  /** Resolves once the index has what was written to the run before this call. A failure is reported, and not thrown. */
  async refresh(run: string): Promise<void> {
    // A place that is one file has its own name for its run, whatever it is asked for.
    await this.#follower.read(this.#handles.peek(run).name);
  }

  /** A page of the open requests, oldest first. It rejects if the store has never been reached. */
  async list(
    options: { after?: string | undefined; limit?: number | undefined } = {},
  ): Promise<{ requests: ListedRequest[]; next?: string }> {
    const { after, limit = PAGE_REQUESTS } = options;
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE_REQUESTS) {
      throw new HoldpointError("invalid", `limit: must be a whole number from 1 to ${MAX_PAGE_REQUESTS}.`);
    }
    const start = after ? positionOf(after, "after") : undefined;
    if (!this.#hasStarted) await this.#follower.waitingRead;
    const rest = this.#open().filter((each) => !start || compare(each, start) > 0);
    const requests: ListedRequest[] = [];
    let room = PAGE_BYTES;
    for (const [index, each] of rest.entries()) {
      if (requests.length === limit || (requests.length > 0 && each.bytes > room)) {
        return { requests, next: cursorOf(rest[index - 1] as OpenRequest) };
      }
      const whole = await this.#whole(each);
      if (whole) requests.push(whole);
      room -= each.bytes;
    }
    return { requests };
  }

  /** All that are open, oldest first. It waits for the first scan, through an outage too, and rejects if closed first. */
  async open(): Promise<BriefRequest[]> {
    if (!this.#hasStarted && !(await unlessAborted(this.#started, this.#closing.signal))) {
      throw new HoldpointError("closed", "The inbox was closed before it had been read.");
    }
    return this.#open().map(({ brief }) => brief);
  }

  /** One open request, whole, or undefined if it is not open. */
  async request(run: string, ref: string): Promise<ListedRequest | undefined> {
    const found = this.#outlines.get(run)?.open.find(({ brief }) => brief.ref === ref);
    return found && this.#whole(found);
  }

  /** The runs that have a record and can be read, by name. */
  async runNames(): Promise<string[]> {
    await this.#follower.allRead;
    return [...this.#outlines.keys()].sort();
  }

  /** Tells of each change after the first scan, until the function that it gives is called. */
  subscribe(listener: (change: Change) => void): () => void {
    const own = (change: Change): void => listener(change);
    this.#listeners.add(own);
    return () => void this.#listeners.delete(own);
  }

  /** The decisions of every run, newest first. */
  async *decisions(search: Search = {}): AsyncGenerator<FoundDecision> {
    await this.#follower.allRead;
    const read = <Result>(run: string, task: (journal: Journal) => Promise<Result>): Promise<Result | undefined> =>
      this.#unlessDamaged(run, () => task(this.#handles.peek(run).journal));
    yield* newestFirst({ outlines: this.#outlines, read }, search);
  }

  /** The grants that can still be used, oldest first. */
  async grants(): Promise<(LiveGrant & { run: string })[]> {
    await this.#follower.allRead;
    const all = [...this.#outlines].flatMap(([run, { grants }]) => grants.map((grant) => ({ run, grant })));
    const time = all[0] ? await timeOf(this.#handles.peek(all[0].run).journal, this.#now) : 0;
    return all
      .filter(({ grant }) => isLive(grant, time))
      .map(({ run, grant }) => ({ run, ...describeGrant(grant) }))
      .sort((a, b) => Date.parse(a.since) - Date.parse(b.since));
  }

  close(): void {
    this.#closing.abort();
    this.#deadlines.stop();
    this.#listeners.clear();
  }

  #open(): OpenRequest[] {
    this.#sorted ??= [...this.#outlines.values()].flatMap(({ open }) => open).sort(compare);
    return this.#sorted;
  }

  /** Undefined if it has closed since it was indexed. */
  async #whole({ run, json, brief }: OpenRequest): Promise<ListedRequest | undefined> {
    if (json) return JSON.parse(json);
    return this.#unlessDamaged(run, async () => {
      const request = (await Ledger.open(this.journal(run))).history.requests.get(brief.ref);
      return request?.state === "open" ? listedRequest(run, request) : undefined;
    });
  }

  /** An outage is thrown, since a list that left out what it could not reach would pass for a whole one. */
  async #unlessDamaged<Result>(run: string, task: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await task();
    } catch (error) {
      if (mayPass(error) && error.transient) throw error;
      // The fault may be in a spec that only this task parses, so a sound read of the run must not clear it.
      this.#faults.add(`${run}\0whole`, error);
      this.#follower.changed(run);
      return undefined;
    }
  }

  /** Brings a run's outline up to date. Gives false if that is worth trying again. */
  async #read(run: string, passing: boolean): Promise<boolean> {
    let journal: Journal | undefined;
    try {
      const handle = passing ? this.#handles.peek(run).journal : this.journal(run);
      journal = handle;
      await asCaller(handle, { signals: [this.#closing.signal] }, () => this.#update(run, handle));
      this.#faults.clear(run);
      return true;
    } catch (error) {
      // The store is at fault and not the run, so what is known of the run still stands.
      if (error instanceof HoldpointError && error.code === "storage") {
        this.#faults.add(run, error);
        return !mayPass(error);
      }
      // A handle refuses a journal that was removed or begun anew under it. A new handle reads what is there now.
      const wasCached = journal !== undefined && this.#handles.holds(run, journal);
      this.#handles.drop(run);
      if (wasCached) return this.#read(run, true);
      this.#faults.add(run, error);
      this.#replace(run, undefined, isPruned(error) ? "pruned" : "damaged");
      return true;
    }
  }

  async #update(run: string, journal: Journal): Promise<void> {
    const ledger = await Ledger.open(journal);
    const { history } = ledger;
    const isTimed = history.grants.size > 0 || [...history.open].some(({ record }) => record.hold?.expires);
    const time = isTimed ? await timeOf(journal, this.#now) : Number(this.#now());
    const ahead = time - Number(this.#now());
    try {
      for (const request of this.#options.waitingOnly ? [] : [...history.open]) {
        if (isOverdue(request, time) && !this.#closing.signal.aborted)
          await expireIfDue({ ledger, request }, this.#now);
      }
    } finally {
      // A request past its deadline is closed, even if that could not be recorded.
      const outline = history.length > 0 ? outlineOf(run, history, time, this.#outlines.get(run)) : undefined;
      this.#replace(run, outline, history, ahead);
      if (this.#handles.holds(run, journal)) this.run(run);
    }
  }

  /** `ahead` is how far the store's clock is ahead of ours. */
  #replace(run: string, outline: Outline | undefined, source: History | "pruned" | "damaged", ahead = 0): void {
    if (this.#closing.signal.aborted) return;
    const open = outline?.open ?? [];
    const changes = changesBetween(this.#outlines.get(run)?.open ?? [], open, source);
    if (outline) this.#outlines.set(run, outline);
    else this.#outlines.delete(run);
    const due = open.reduce((min, { brief }) => Math.min(min, Date.parse(brief.expires ?? "") || Infinity), Infinity);
    this.#deadlines.set(run, due - ahead);
    if (changes.length > 0) this.#sorted = undefined;
    if (this.#hasStarted) for (const change of changes) this.#tell(change);
  }

  #tell(change: Change): void {
    for (const listener of [...this.#listeners]) {
      try {
        listener(change);
      } catch (error) {
        this.#options.report(error);
      }
    }
  }
}
