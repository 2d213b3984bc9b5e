// @module-tag postgres
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { dist, startScript } from "../../../../tests/support/journals.ts";
import { answer, run } from "../../../index.ts";
import { postgresJournal, postgresPending } from "../../../postgres.ts";
import { journalConformance } from "../../../testing/journal-conformance.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";

const connectionString = process.env.HOLDPOINT_TEST_POSTGRES;

const schema = `holdpoint_test_${process.pid}_${Date.now()}`;
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

function poolOf(options) {
  const pool = new pg.Pool({ connectionString, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

describe("on a real server", () => {
  const admin = new pg.Pool({ connectionString });
  beforeAll(() => admin.query(`create schema ${schema}`));
  afterAll(async () => {
    await admin.query(`drop schema ${schema} cascade`);
    await admin.end();
  });

  describe.each([
    ["12 connections", { max: 12 }],
    ["a pool of one", { max: 1 }],
    ["serializable isolation", { max: 12, options: "-c default_transaction_isolation=serializable" }],
  ])("conformance with %s", (_, options) => {
    const pool = new pg.Pool({ connectionString, ...options });
    afterAll(() => pool.end());
    const cases = journalConformance(() => {
      const runId = crypto.randomUUID();
      return {
        open: () => postgresJournal(pool, runId, { schema }),
        erase: () => pool.query(`delete from ${schema}.holdpoint_journal where run_id = $1`, [runId]),
      };
    });
    for (const { name, run } of cases) test(name, run);
  });

  test("20 connections can all be the first to use a table", async () => {
    const pool = poolOf({ max: 20 });
    await many(20, () => pool.query("select pg_sleep(0.05)"));
    for (const table of ["first_a", "first_b", "first_c"]) {
      const added = await many(20, (id) => postgresJournal(pool, `${id}`, { schema, table }).append(recordOf(1)));
      expect(added).toEqual(Array(20).fill(true));
    }
  });

  test("30 runs wait at once, and are answered, through one connection", async () => {
    const pool = poolOf({ max: 1 });
    const options = { schema, table: "small" };
    const runs = many(30, (index) =>
      run((ctx) => ctx.ask({ kind: "freeText", id: "name", question: "Which run is this?" }), {
        journal: postgresJournal(pool, `run-${index}`, options),
        wait: true,
      }),
    );
    await vi.waitUntil(async () => (await postgresPending(pool, options)).length === 30, { timeout: 30_000 });
    for (const { runId, ref } of await postgresPending(pool, options)) {
      await answer(postgresJournal(pool, runId, options), ref, { value: runId });
    }
    expect(await runs).toEqual(await many(30, (index) => ({ status: "done", value: `run-${index}` })));
  });

  test("a live runner renews its lease; once it is killed in a step, another takes over and asks", async () => {
    const runner = startScript(`
      import pg from "pg";
      import { run } from ${dist("index")};
      import { postgresJournal } from ${dist("postgres")};
      const pool = new pg.Pool({ connectionString: process.env.HOLDPOINT_TEST_POSTGRES });
      const journal = postgresJournal(pool, "killed", { schema: "${schema}", leaseMs: 2000 });
      process.stdin.resume();
      await run((ctx) => ctx.step("charge", () => new Promise(() => console.log("charging"))), { journal });`);
    expect(await runner.line()).toBe("charging");
    const select = `select expires from ${schema}.holdpoint_journal_leases where run_id = 'killed'`;
    const expiry = async () => (await admin.query(select)).rows[0].expires;
    const first = await expiry();
    await vi.waitUntil(async () => (await expiry()) > first, { timeout: 20_000 });

    const charge = vi.fn();
    const pass = () =>
      run((ctx) => ctx.step("charge", charge), { journal: postgresJournal(admin, "killed", { schema }) });
    expect(await pass()).toEqual({ status: "busy" });
    await runner.kill();
    await vi.waitFor(
      async () => expect(await pass()).toMatchObject({ status: "suspended", pending: [{ id: "charge" }] }),
      { timeout: 20_000 },
    );
    expect(charge).not.toHaveBeenCalled();
  });

  test("a role that cannot create tables uses those that exist", async () => {
    await postgresJournal(admin, "limited", { schema }).append(recordOf(1));
    await admin.query(`create role ${schema}; grant usage on schema ${schema} to ${schema};
      grant select, insert, update (open_ref) on ${schema}.holdpoint_journal to ${schema};
      grant select, insert, update, delete on ${schema}.holdpoint_journal_leases to ${schema}`);
    onTestFinished(async () => void (await admin.query(`drop owned by ${schema}; drop role ${schema}`)));
    const pool = poolOf({ options: `-c role=${schema}` });
    const journal = postgresJournal(pool, "limited", { schema });
    const lease = await journal.lease();
    expect(await journal.append(recordOf(2))).toBe(true);
    await lease.release();
    await expect(postgresJournal(pool, "a", { schema, table: "absent" }).append(recordOf(1))).rejects.toMatchObject({
      code: "storage",
      message: expect.stringContaining("permission denied"),
    });
  });
});
