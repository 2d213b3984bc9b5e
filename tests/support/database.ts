import pg from "pg";
import { onTestFinished } from "vitest";

/** The URL of the throwaway server that `.ci/postgres` starts. */
export const POSTGRES = process.env.HOLDPOINT_TEST_POSTGRES;

/** An empty schema on that server until the test ends, and the URL by which the command reaches it. */
export async function scratchDatabase() {
  const schema = `holdpoint_${crypto.randomUUID().replaceAll("-", "")}`;
  const pool = new pg.Pool({ connectionString: POSTGRES });
  await pool.query(`create schema ${schema}`);
  onTestFinished(async () => {
    await pool.query(`drop schema ${schema} cascade`);
    await pool.end();
  });
  return { pool, schema, url: `${POSTGRES}${POSTGRES?.includes("?") ? "&" : "?"}schema=${schema}` };
}
