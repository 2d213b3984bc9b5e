// What can be done with a real `pg` Pool beyond its `query`. Everything here is optional: other pools work without it.

/** The part of a `pg` Pool that is needed. Every call is one statement, so none of its connections is ever kept. */
export interface PostgresPool {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

interface PgPool {
  readonly Client: new (options: object) => PgClient;
  readonly options: { readonly max: number; readonly query_timeout?: number };
  readonly idleCount: number;
  readonly totalCount: number;
  query(config: { text: string; values: unknown[]; query_timeout: number }): Promise<{ rows: unknown[] }>;
  on(event: "error", listener: () => void): void;
  listeners(event: "error"): unknown[];
}

interface PgClient extends PostgresPool {
  readonly processID: number;
  readonly connection?: { readonly stream?: { destroy?(): void } };
  connect(): Promise<unknown>;
  end(): Promise<unknown>;
  on(event: "error" | "end", listener: () => void): void;
  on(event: "notification", listener: (message: { payload?: string }) => void): void;
}

/** A connection beside the pool, made with its settings. So it neither waits for the pool's nor takes one of them. */
export interface OwnConnection {
  readonly client: PgClient;
  readonly ready: Promise<unknown>;
  close(): void;
}

const ignore = (): void => {};

export function asPgPool(pool: PostgresPool): PgPool | undefined {
  const { Client, options, on } = pool as unknown as Partial<PgPool>;
  return typeof Client === "function" && options?.max && on ? (pool as unknown as PgPool) : undefined;
}

/** Without a listener, an idle connection that drops ends the process. The pool replaces the connection by itself. */
export function surviveIdleErrors(pool: PostgresPool): void {
  const pg = asPgPool(pool);
  if (pg && !pg.listeners("error").includes(ignore)) pg.on("error", ignore);
}

/** Where the pool can, it gives up after `ms` and drops the connection, which may have been cut without a word. */
export function queryWithin(
  pool: PostgresPool,
  ms: number,
  text: string,
  values: unknown[],
): Promise<{ rows: unknown[] }> {
  if (!takesOurTimeout(pool)) return pool.query(text, values);
  return (pool as unknown as PgPool).query({ text, values, query_timeout: ms });
}

/** The user's own timeout stands, and a `query` that they have replaced may take only text. */
export function takesOurTimeout(pool: PostgresPool): boolean {
  const pg = asPgPool(pool);
  return pg !== undefined && !pg.options.query_timeout && !Object.hasOwn(pg, "query");
}

export function connectBeside({ Client, options }: PgPool): OwnConnection {
  const client = new Client(options);
  client.on("error", ignore);
  let connected = false;
  return {
    client,
    ready: client.connect().then(() => {
      connected = true;
    }),
    close(): void {
      if (connected) client.end().catch(ignore);
      // `end` waits for the server's goodbye, and would hold the process if the server cannot be reached.
      client.connection?.stream?.destroy?.();
    },
  };
}

/** Runs a task on a connection of its own, which is closed after `ms` at the latest. */
export async function beside<Result>(
  pool: PgPool,
  ms: number,
  task: (client: PgClient) => Promise<Result>,
): Promise<Result> {
  const { client, ready, close } = connectBeside(pool);
  const timer = setTimeout(close, ms);
  try {
    await ready;
    return await task(client);
  } finally {
    clearTimeout(timer);
    close();
  }
}

/** Whether a pooler such as PgBouncer stands in for the server. It makes up the process id that it greets with. */
export async function isPooled(client: PgClient): Promise<boolean> {
  const { rows } = await client.query("select where pg_backend_pid() = $1::bigint", [client.processID]);
  return rows.length === 0;
}

/** Gives a function that keeps one value for each pool and key, for all the journals that share them. */
export function perPool<Value>(): (pool: PostgresPool, key: string, make: () => Value) => Value {
  const pools = new WeakMap<PostgresPool, Map<string, Value>>();
  return (pool, key, make) => {
    const values = pools.get(pool) ?? new Map<string, Value>();
    const value = values.get(key) ?? make();
    pools.set(pool, values.set(key, value));
    return value;
  };
}
