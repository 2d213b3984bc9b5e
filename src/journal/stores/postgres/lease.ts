// A row that expires, not an advisory lock: that would keep a connection for each run, so that a pool with fewer
// connections than runs would deadlock, and it would not survive a pooler such as PgBouncer.
//
// The row's `holder` is a random id. While the lease is pinned, the id is followed by a space and the process id of one of
// the runner's sessions, and the lease outlasts its expiry for as long as that session does.

import type { Lease } from "../../journal.ts";
import { mayPass, pauseMs } from "../../outage.ts";
import { asPgPool, beside, isPooled, type PostgresPool, perPool } from "./pool.ts";
import type { Tables } from "./tables.ts";

/** The id in the `holder` of a row that the statement calls `lease`. */
export const HOLDER_ID = "split_part(lease.holder, ' ', 1)";

/** The server's clock alone, so that the runners' clocks need not agree. */
const EXPIRY = "clock_timestamp() + $1::integer * interval '1 millisecond'";

/** A process id may be used again, by a session that is too young. Another role's start is hidden, but not the server's. */
const PINNED = `exists (select from pg_stat_activity
  where pid::text = split_part(lease.holder, ' ', 2) and pid <> pg_backend_pid()
  and coalesce(backend_start, pg_postmaster_start_time()) < lease.expires)`;

/** Whether the row that the statement calls `lease` may be taken from its holder. */
export const LAPSED = `(lease.expires < clock_timestamp() and not ${PINNED})`;

const CONNECT_MS = 10_000;

interface Held {
  readonly runId: string;
  readonly holder: string;
  /** Its table, with the schema. A connection beside the pool may have another `search_path`. */
  readonly table: string;
  pins: number;
}

type Query = (text: string, values: unknown[]) => Promise<unknown[]>;

/** The leases of one length that are held through one pool in one table. One statement renews them all. */
class Leases {
  readonly #tables: Tables;
  readonly #leaseMs: number;
  readonly #held = new Set<Held>();
  /** By run, a holder of ours whose row could not be removed. It is no reason to be busy. */
  readonly #abandoned = new Map<string, string>();
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #renewing = false;
  #renewingBeside = false;
  #pooled: Promise<boolean> | undefined;

  constructor(tables: Tables, leaseMs: number) {
    this.#tables = tables;
    this.#leaseMs = leaseMs;
  }

  async take(runId: string): Promise<(Required<Lease> & { readonly holder: string }) | undefined> {
    const { leases, write } = this.#tables;
    const holder = crypto.randomUUID();
    const [taken] = await write<{ table: string }>(
      `insert into ${leases} as lease (run_id, holder, expires) values ($2, $3, ${EXPIRY})
       on conflict (run_id) do update set holder = $3, expires = ${EXPIRY}
       where ${HOLDER_ID} = $4 or ${LAPSED}
       returning (pg_identify_object('pg_class'::regclass, lease.tableoid, 0)).identity as table`,
      [this.#leaseMs, runId, holder, this.#abandoned.get(runId) ?? null],
    ).catch((error) => {
      // The lease may have been granted, and only the reply lost.
      if (error.transient && !this.#abandoned.has(runId)) void this.#removeLater(runId, holder);
      throw error;
    });
    if (!taken) return undefined;

    const held: Held = { runId, holder, table: taken.table, pins: 0 };
    this.#held.add(held);
    if (!this.#heartbeat) {
      this.#heartbeat = setInterval(() => this.#beat(), this.#leaseMs / 3);
      this.#heartbeat.unref?.();
    }
    return { holder, release: () => this.#release(held), pin: () => this.#pin(held) };
  }

  async #release(held: Held): Promise<void> {
    const wasHeld = this.#held.delete(held);
    if (this.#held.size === 0) {
      clearInterval(this.#heartbeat);
      this.#heartbeat = undefined;
    }
    await this.#remove(held.runId, held.holder).catch((error) => {
      if (wasHeld) void this.#removeLater(held.runId, held.holder);
      throw error;
    });
  }

  async #remove(runId: string, holder: string): Promise<void> {
    const { leases, timed } = this.#tables;
    await timed(`delete from ${leases} as lease where run_id = $1 and ${HOLDER_ID} = $2`, [runId, holder]);
  }

  /** Keeps trying until the lease has run out anyway, or the process has nothing else to do. */
  async #removeLater(runId: string, holder: string): Promise<void> {
    this.#abandoned.set(runId, holder);
    const until = Date.now() + this.#leaseMs;
    for (let attempt = 1, again = true; again && Date.now() < until; attempt++) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs(attempt)).unref?.());
      again = await this.#remove(runId, holder).then(() => false, mayPass);
    }
    if (this.#abandoned.get(runId) === holder) this.#abandoned.delete(runId);
  }

  async #pin(held: Held): Promise<() => void> {
    const pg = asPgPool(this.#tables.pool);
    this.#pooled ??= pg && beside(pg, CONNECT_MS, isPooled).catch(() => false);
    // Behind a pooler, a session outlives the runner that used it, and so says nothing about that runner.
    if (await this.#pooled) return () => {};
    const unpin = (): void => void held.pins--;
    held.pins++;
    await this.#renew([held], this.#tables.timed).catch((error) => {
      unpin();
      throw error;
    });
    return unpin;
  }

  /** A timer has nobody to tell of a failure. If that costs a runner its lease, its next append finds out. */
  #beat(): void {
    const pg = asPgPool(this.#tables.pool);
    const held = [...this.#held];
    const starved = pg && (this.#renewing || (pg.idleCount === 0 && pg.totalCount >= pg.options.max));
    if (!this.#renewing) {
      this.#renewing = true;
      this.#renew(held, this.#tables.timed)
        .catch(() => {})
        .finally(() => {
          this.#renewing = false;
        });
    }
    if (!starved || this.#renewingBeside) return;
    this.#renewingBeside = true;
    beside(pg, CONNECT_MS, (client) => this.#renew(held, rowsFrom(client), held[0]?.table))
      .catch(() => {})
      .finally(() => {
        this.#renewingBeside = false;
      });
  }

  /** `besideIn` is the table, if the session is beside the pool. Such a session ends at once, so it is never the pin. */
  async #renew(all: readonly Held[], query: Query, besideIn?: string): Promise<void> {
    const table = besideIn ?? this.#tables.leases;
    const holder = besideIn
      ? "lease.holder"
      : "concat(mine.id, case when mine.pinned then ' ' || pg_backend_pid() end)";
    const renew = (some: readonly Held[], locking: string): Promise<unknown[]> =>
      query(
        `with mine as (
           select given.* from unnest($2::text[], $3::text[], $4::boolean[]) as given (run_id, id, pinned)
           join ${table} as lease on lease.run_id = given.run_id and ${HOLDER_ID} = given.id
           order by given.run_id for update of lease ${locking})
         update ${table} as lease set expires = ${EXPIRY}, holder = ${holder} from mine
         where lease.run_id = mine.run_id returning mine.id`,
        [
          this.#leaseMs,
          some.map(({ runId }) => runId),
          some.map((one) => one.holder),
          some.map(({ pins }) => pins > 0),
        ],
      );
    // A row is locked during its runner's append, and one slow append must not hold up the other leases.
    const renewed = new Set(((await renew(all, "skip locked")) as { id: string }[]).map(({ id }) => id));
    for (const held of all) if (!renewed.has(held.holder) && this.#held.has(held)) await renew([held], "");
  }
}

function rowsFrom(client: PostgresPool): Query {
  return async (text, values) => (await client.query(text, values)).rows;
}

const shared = perPool<Leases>();

export function takeLease(tables: Tables, runId: string, leaseMs: number): ReturnType<Leases["take"]> {
  return shared(tables.pool, `${leaseMs} ${tables.leases}`, () => new Leases(tables, leaseMs)).take(runId);
}
