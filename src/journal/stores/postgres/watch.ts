// Says when runs change. Each pool and table has one listener, where that can work, and one poll for all its runs. The
// poll finds what no notification tells of: deleted rows, an older release's writes, and everything behind a pooler.

import { HoldpointError } from "../../../common/error.ts";
import { asPgPool, connectBeside, isPooled, type OwnConnection, perPool } from "./pool.ts";
import { identifier, type Tables } from "./tables.ts";

/** The poll's pause grows from the first to the second with the number of runs. Behind a listener it is the third. */
export const QUICK_POLL_MS = 200;
const SLOW_POLL_MS = 1000;
export const LISTENING_POLL_MS = 2000;
/** A poll that takes this long is reported, and another is begun. It doubles, so that a lock does not gather sessions. */
const STUCK_MS = 3000;
const RELISTEN_MS = 5000;

type Changed = (error?: HoldpointError) => void;

interface Watched {
  readonly callbacks: Set<Changed>;
  /** A hash of the start of its last record, which holds that record's `seq` and time. */
  version: number | null;
}

class Watch {
  readonly #tables: Tables;
  readonly #runs = new Map<string, Watched>();
  /** These hear of every run that a notification names. */
  readonly #hearers = new Set<(runId: string) => void>();
  /** Stands for one stretch of time with something to watch, so that the work of an earlier one can tell it is over. */
  #stretch: object | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #listener: OwnConnection | undefined;
  #listening = false;
  #listenAfter = 0;
  #failing = false;
  #stuckMs = STUCK_MS;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  add(runId: string, changed: Changed): () => void {
    const run = this.#runs.get(runId) ?? { callbacks: new Set(), version: null };
    this.#runs.set(runId, run);
    run.callbacks.add(changed);
    this.#begin();
    return () => {
      if (!run.callbacks.delete(changed) || run.callbacks.size > 0) return;
      this.#runs.delete(runId);
      this.#endIfUnused();
    };
  }

  /** Passes on each notification, and each append through this pool. The caller must poll for the rest. */
  hear(hearer: (runId: string) => void): () => void {
    this.#hearers.add(hearer);
    this.#begin();
    return () => {
      if (this.#hearers.delete(hearer)) this.#endIfUnused();
    };
  }

  get listening(): boolean {
    return this.#listening;
  }

  /** Tells of an append. */
  announce(runId: string): void {
    this.#report(runId);
    for (const hearer of this.#hearers) hearer(runId);
  }

  #begin(): void {
    if (this.#stretch) return;
    this.#stretch = {};
    this.#schedule(QUICK_POLL_MS);
    void this.#listen();
  }

  #endIfUnused(): void {
    if (this.#runs.size > 0 || this.#hearers.size > 0) return;
    this.#stretch = undefined;
    clearTimeout(this.#timer);
    this.#hangUp();
  }

  #report(runId: string, error?: HoldpointError): void {
    for (const changed of this.#runs.get(runId)?.callbacks ?? []) changed(error);
  }

  #schedule(ms: number): void {
    this.#timer = setTimeout(() => this.#poll(), ms);
  }

  async #poll(): Promise<void> {
    const stretch = this.#stretch;
    const outcome = await this.#changes().catch((error: HoldpointError) => error);
    if (stretch !== this.#stretch) return;
    if (outcome instanceof Error) {
      this.#failing = true;
      // Whatever has cut the poll off may have cut the listener off without a word.
      this.#hangUp();
      for (const runId of this.#runs.keys()) this.#report(runId, outcome);
    } else {
      for (const { run_id: runId, version } of outcome) {
        const run = this.#runs.get(runId);
        if (run) run.version = version;
      }
      for (const runId of this.#failing ? this.#runs.keys() : outcome.map((row) => row.run_id)) this.#report(runId);
      this.#failing = false;
      this.#stuckMs = STUCK_MS;
      void this.#listen();
    }
    const pause = Math.min(QUICK_POLL_MS + 4 * this.#runs.size, SLOW_POLL_MS);
    if (stretch === this.#stretch) this.#schedule(this.#listening ? LISTENING_POLL_MS : pause);
  }

  /** The runs whose last record is not the one that the previous poll saw. */
  #changes(): Promise<{ run_id: string; version: number }[]> {
    const { records, read } = this.#tables;
    const ms = this.#stuckMs;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#stuckMs = ms * 2;
        const message = `The journal table ${records} has not answered for ${ms / 1000} s. It may be locked, or out of reach.`;
        reject(new HoldpointError("storage", message, { transient: true }));
      }, ms);
      this.#timer = timer;
      // The outer select always gives a row, so that no rows at all means that the table is gone.
      read<{ run_id: string | null; version: number }>(
        `select run_id, version from (select) as always left join (
           select run_id, known, ${versionSql(records, "watched.run_id")} as version
           from unnest($1::text[], $2::integer[]) as watched (run_id, known) offset 0
         ) as runs on version is distinct from known`,
        [[...this.#runs.keys()], [...this.#runs.values()].map(({ version }) => version)],
        ms + 100,
      )
        .then((rows) => {
          const gone = rows.length === 0 ? [...this.#runs].filter(([, { version }]) => version !== 0) : [];
          const changed = rows.flatMap(({ run_id, version }) => (run_id === null ? [] : { run_id, version }));
          resolve([...changed, ...gone.map(([run_id]) => ({ run_id, version: 0 }))]);
        }, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  async #listen(): Promise<void> {
    const pg = asPgPool(this.#tables.pool);
    // Whoever allows a pool only one connection may have no second one to give.
    if (!pg || pg.options.max < 2 || !this.#stretch || this.#listener || Date.now() < this.#listenAfter) return;
    let listener: OwnConnection | undefined;
    const lost = (): void => {
      if (this.#listener === listener) this.#hangUp();
    };
    try {
      listener = connectBeside(pg);
      this.#listener = listener;
      const { client, ready } = listener;
      client.on("end", lost);
      client.on("notification", ({ payload }) => payload && this.announce(payload));
      await ready;
      // Behind a pooler, LISTEN would be left on a session that others use, and would tell us nothing.
      if (await isPooled(client)) {
        this.#listenAfter = Infinity;
        return lost();
      }
      await client.query(`listen ${identifier(this.#tables.channel)}`);
      if (this.#listener !== listener) return;
      this.#listening = true;
      // These may have changed before anyone was listening. Among many, the next poll finds that out for less.
      if (this.#runs.size < 10) for (const runId of this.#runs.keys()) this.#report(runId);
    } catch {
      if (this.#stretch) this.#listenAfter = Date.now() + RELISTEN_MS;
      lost();
    }
  }

  #hangUp(): void {
    const listener = this.#listener;
    this.#listener = undefined;
    this.#listening = false;
    listener?.close();
  }
}

/** An expression for a run's version, which is 0 if it has no records. */
export function versionSql(records: string, runId: string): string {
  return `coalesce((select hashtext(substr(record, 1, 160)) from ${records} as last
    where last.run_id = ${runId} order by seq desc limit 1), 0)`;
}

const shared = perPool<Watch>();

export function watchOf(tables: Tables): Watch {
  return shared(tables.pool, tables.records, () => new Watch(tables));
}
