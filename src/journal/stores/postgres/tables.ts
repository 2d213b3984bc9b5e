import { HoldpointError, messageOf } from "../../../common/error.ts";
import { codeOf, isClosed, isOutage, isTimeout } from "./failures.ts";
import { schemaFor } from "./missing-table.ts";
import { type PostgresPool, queryWithin, surviveIdleErrors, takesOurTimeout } from "./pool.ts";

export type { PostgresPool };

export interface TableOptions {
  /** Default: `holdpoint_journal`. Leases are kept beside it, under the same name with `_leases` added. */
  readonly table?: string | undefined;
  /** Default: the connection's `search_path`. */
  readonly schema?: string | undefined;
}

export interface Tables {
  readonly pool: PostgresPool;
  /** Quoted, ready for a statement. */
  readonly records: string;
  readonly leases: string;
  /** Where each append is announced, with the run's id. */
  readonly channel: string;
  /** Gives no rows if the tables do not exist yet. With `ms`, it may fail once it has taken that long. */
  read<Row>(text: string, values: unknown[], ms?: number): Promise<Row[]>;
  /** Creates the tables if they do not exist yet. */
  write<Row>(text: string, values: unknown[]): Promise<Row[]>;
  /** A `write` that may fail for taking too long, so its caller must be able to make it again. */
  timed<Row>(text: string, values: unknown[]): Promise<Row[]>;
}

const UNDEFINED_TABLE = "42P01";
const SERIALIZATION_FAILURE = "40001";
/** Postgres silently cuts names at 63 bytes, and `_leases` has to fit. */
const NAME_BYTES = 56;
/** After this a statement's connection is taken to be cut. It doubles each time, for a statement that is only slow. */
const TIMEOUT_MS = 10_000;

/** The pools through which the server has answered. */
const reached = new WeakSet<PostgresPool>();

export function tablesOf(pool: PostgresPool, { table = "holdpoint_journal", schema }: TableOptions): Tables {
  if (typeof pool?.query !== "function") {
    throw new HoldpointError("invalid", "The first argument must be a pg Pool, or have a query method like one.");
  }
  checkName("table", table, NAME_BYTES);
  if (schema !== undefined) checkName("schema", schema, 63);
  surviveIdleErrors(pool);
  const prefix = schema === undefined ? "" : `${identifier(schema)}.`;
  const records = prefix + identifier(table);
  let writeMs = TIMEOUT_MS;

  async function query<Row>(text: string, values: unknown[], ms?: number): Promise<Row[]> {
    for (let attempt = 1; ; attempt++) {
      try {
        const { rows } = await (ms ? queryWithin(pool, ms, text, values) : pool.query(text, values));
        reached.add(pool);
        return rows as Row[];
      } catch (thrown) {
        // Where the default isolation is stricter than read committed, this is how a lost race is reported.
        if (codeOf(thrown) !== SERIALIZATION_FAILURE || attempt === 20) throw thrown;
      }
    }
  }

  /** Waits out a lock, however long, and yet leaves a connection that has gone silent. */
  async function patiently<Row>(text: string, values: unknown[], ms: number = TIMEOUT_MS): Promise<Row[]> {
    return query<Row>(text, values, ms).catch((thrown) => {
      return isTimeout(thrown) && takesOurTimeout(pool) ? patiently<Row>(text, values, ms * 2) : Promise.reject(thrown);
    });
  }

  async function orIfMissing<Row>(
    verb: string,
    rows: Promise<Row[]>,
    then: (home: string) => Promise<Row[]>,
  ): Promise<Row[]> {
    try {
      return await rows.catch(async (thrown) => {
        if (codeOf(thrown) !== UNDEFINED_TABLE) throw thrown;
        return then(await schemaFor(query, table, schema));
      });
    } catch (cause) {
      if (cause instanceof HoldpointError) throw cause;
      // A server that has never answered is more likely a wrong address than an outage.
      const transient = isClosed(cause) ? false : (isOutage(cause) && reached.has(pool)) || undefined;
      const problem = `Cannot ${verb} the journal table ${records}: ${messageOf(cause) || codeOf(cause)}`;
      throw new HoldpointError("storage", `${problem}. Check the connection and the role's rights.`, {
        cause,
        transient,
      });
    }
  }

  function write<Row>(text: string, values: unknown[], ms?: number): Promise<Row[]> {
    return orIfMissing<Row>("write", query(text, values, ms), async (home) => {
      await query(`do ${literal(creation(home, table))}`, []);
      return query(text, values, ms);
    });
  }

  return {
    pool,
    records,
    leases: prefix + identifier(`${table}_leases`),
    channel: `hp:${table}`,
    read: (text, values, ms) =>
      orIfMissing("read", ms ? query(text, values, ms) : patiently(text, values), async () => []),
    write: (text, values) => write(text, values),
    async timed<Row>(text: string, values: unknown[]): Promise<Row[]> {
      const rows = await write<Row>(text, values, writeMs).catch((error: Error) => {
        if (isTimeout(error.cause)) writeMs *= 2;
        throw error;
      });
      writeMs = TIMEOUT_MS;
      return rows;
    },
  };
}

function creation(schema: string, table: string): string {
  const [records, leases] = [table, `${table}_leases`].map((name) => `${identifier(schema)}.${identifier(name)}`);
  // A record is text, since jsonb reorders keys and refuses NUL and lone surrogates.
  // "if not exists" alone fails when two connections race, hence the lock.
  return `begin
    perform pg_advisory_xact_lock(hashtext('holdpoint'));
    create table if not exists ${records} (
      run_id text not null, seq integer not null, record text not null, open_ref text, primary key (run_id, seq));
    create table if not exists ${leases} (run_id text primary key, holder text not null, expires timestamptz not null);
    create index if not exists ${identifier(`${table}_open`)} on ${records} (run_id, open_ref)
      where open_ref is not null;
  end`;
}

/** Refuses a name that Postgres would reject, or change into some other name. */
export function checkName(what: string, name: string, maxBytes: number): void {
  if (typeof name !== "string" || name === "" || /[\0\p{Surrogate}]/u.test(name)) {
    throw new HoldpointError("invalid", `The ${what} must be text that is not empty, with no NUL or lone surrogate.`);
  }
  if (new TextEncoder().encode(name).length > maxBytes) {
    throw new HoldpointError("limit", `The ${what} is longer than ${maxBytes} bytes. Use a shorter one.`);
  }
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function literal(text: string): string {
  return `E'${text.replace(/['\\]/g, "$&$&")}'`;
}
