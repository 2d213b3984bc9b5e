import { HoldpointError, messageOf } from "../../../common/error.ts";

/** The part of a `pg` Pool that is used. Every call is one statement, so no connection is ever kept. */
export interface PostgresPool {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

export interface TableOptions {
  /** Default: `holdpoint_journal`. Leases are kept beside it, under the same name with `_leases` added. */
  readonly table?: string | undefined;
  /** Default: the connection's `search_path`. */
  readonly schema?: string | undefined;
}

export interface Tables {
  /** Quoted, ready for a statement. */
  readonly records: string;
  readonly leases: string;
  /** Gives no rows if the tables do not exist yet. */
  read<Row>(text: string, values: unknown[]): Promise<Row[]>;
  /** Creates the tables if they do not exist yet. */
  write<Row>(text: string, values: unknown[]): Promise<Row[]>;
}

const UNDEFINED_TABLE = "42P01";
const SERIALIZATION_FAILURE = "40001";
/** Postgres silently cuts names at 63 bytes, and `_leases` has to fit. */
const NAME_BYTES = 56;

export function tablesOf(pool: PostgresPool, { table = "holdpoint_journal", schema }: TableOptions): Tables {
  if (typeof pool?.query !== "function") {
    throw new HoldpointError("invalid", "The first argument must be a pg Pool, or have a query method like one.");
  }
  checkName("table", table, NAME_BYTES);
  if (schema !== undefined) checkName("schema", schema, 63);
  const prefix = schema === undefined ? "" : `${identifier(schema)}.`;
  const records = prefix + identifier(table);
  const leases = prefix + identifier(`${table}_leases`);

  // A record is text, since jsonb reorders keys and refuses NUL and lone surrogates.
  // "if not exists" alone fails when two connections race, hence the lock.
  const create = `begin
    perform pg_advisory_xact_lock(hashtext('holdpoint'));
    create table if not exists ${records} (
      run_id text not null, seq integer not null, record text not null, open_ref text, primary key (run_id, seq));
    create table if not exists ${leases} (run_id text primary key, holder text not null, expires timestamptz not null);
    create index if not exists ${identifier(`${table}_open`)} on ${records} (run_id, open_ref)
      where open_ref is not null;
  end`;

  async function query<Row>(text: string, values: unknown[]): Promise<Row[]> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await pool.query(text, values)).rows as Row[];
      } catch (thrown) {
        // Where the default isolation is stricter than read committed, this is how a lost race is reported.
        if (codeOf(thrown) !== SERIALIZATION_FAILURE || attempt === 20) throw thrown;
      }
    }
  }

  async function orIfMissing<Row>(verb: string, rows: Promise<Row[]>, then: () => Promise<Row[]>): Promise<Row[]> {
    try {
      return await rows.catch((thrown) => (codeOf(thrown) === UNDEFINED_TABLE ? then() : Promise.reject(thrown)));
    } catch (cause) {
      const problem = `Cannot ${verb} the journal table ${records}: ${messageOf(cause) || codeOf(cause)}`;
      throw new HoldpointError("storage", `${problem}. Check the connection and the role's rights.`, { cause });
    }
  }

  return {
    records,
    leases,
    read: (text, values) => orIfMissing("read", query(text, values), async () => []),
    write: (text, values) =>
      orIfMissing("write", query(text, values), async () => {
        await query(`do ${literal(create)}`, []);
        return query(text, values);
      }),
  };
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

function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function literal(text: string): string {
  return `E'${text.replace(/['\\]/g, "$&$&")}'`;
}

function codeOf(thrown: unknown): unknown {
  return (thrown as { code?: unknown } | undefined)?.code;
}
