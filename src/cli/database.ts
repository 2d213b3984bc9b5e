import { HoldpointError } from "../common/error.ts";
import type { PostgresPool, TableOptions } from "../journal/stores/postgres/tables.ts";
import { usage } from "./exit.ts";
import { withoutPassword } from "./password.ts";

export interface Database {
  readonly pool: PostgresPool;
  /** Its URL, without the password. */
  readonly where: string;
  readonly options: TableOptions;
}

/** Makes a pool for a `postgres://` URL, whose parameters `table` and `schema` are ours. It connects on first use. */
export async function openDatabase(url: string): Promise<Database> {
  const where = withoutPassword(url);
  // `pg` would read part of such a password as the host or the database, and name it in its errors.
  if (/^\w+:\/\/[^:/?#]*:(?!\d+\/[^@]*\?)[^@]*[/?#].*@/s.test(url)) {
    throw usage(`${where}: the password has a /, ? or # in it. Percent-encode it, or set PGPASSWORD.`);
  }
  const { default: pg } = await import("pg").catch((cause) => {
    const message = "A postgres:// URL needs the package pg, which could not be loaded.";
    const fix = "Install it beside holdpoint: npm install --global pg, or in a project, npm install pg";
    throw new HoldpointError("invalid", `${message}\n${fix}`, { cause });
  });
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 10_000, allowExitOnIdle: true });
  // Without a listener, a dropped idle connection ends the process. The pool replaces it, and a query reports failure.
  pool.on("error", () => {});
  // Idle connections do not hold the process, so this comes once the command has nothing left to do, however long it ran.
  process.once("beforeExit", () => void pool.end());
  const parameters = new URLSearchParams(/\?(.*)/s.exec(where)?.[1]);
  const [table, schema] = ["table", "schema"].map((name) => parameters.get(name) ?? undefined);
  return { pool, where, options: { table, schema } };
}
