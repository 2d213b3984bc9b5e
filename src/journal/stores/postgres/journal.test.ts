import { readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { answer, pending, run } from "../../../index.ts";
import { postgresJournal, postgresPending } from "../../../postgres.ts";
import { journalConformance } from "../../../testing/journal-conformance.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";

let db: PGlite;
beforeAll(async () => {
  db = await PGlite.create();
});
afterAll(() => db.close());

const tablesLike = async (pattern) =>
  (await db.query("select tablename from pg_tables where tablename like $1 order by 1", [pattern])).rows.map(
    (row) => row.tablename,
  );

describe("conformance on PGlite", () => {
  const cases = journalConformance(() => {
    const runId = crypto.randomUUID();
    return () => postgresJournal(db, runId);
  });
  for (const { name, run } of cases) test(name, run);
});

test("reading creates nothing, and the first write creates the tables", async () => {
  const journal = postgresJournal(db, "a", { table: "lazy" });
  expect(await journal.read(0)).toEqual([]);
  expect(await tablesLike("lazy%")).toEqual([]);
  await journal.append(recordOf(1));
  expect(await tablesLike("lazy%")).toEqual(["lazy", "lazy_leases"]);
});

test.each([`Odd"; select 1; --`, "Odd's \\ $$ $1 .é"])("%s is just a name", async (name) => {
  const journal = postgresJournal(db, name, { table: name });
  await journal.append(recordOf(1));
  await (await journal.lease()).release();
  expect(await journal.read(0)).toEqual([recordOf(1)]);
  expect(await tablesLike("Odd%")).toContain(name);
});

test("the tables can be in a schema", async () => {
  await db.query('create schema "Audit"');
  await postgresJournal(db, "a", { schema: "Audit", table: "runs" }).append(recordOf(1));
  expect((await db.query('select run_id from "Audit".runs')).rows).toEqual([{ run_id: "a" }]);
});

test.each([
  ["no pool", () => postgresJournal(undefined, "a"), "invalid", /pg Pool/],
  ["no run id", () => postgresJournal(db, undefined), "invalid", /run id/],
  ["a run id that would be stored as another", () => postgresJournal(db, "a\ud800"), "invalid", /run id/],
  ["a table name that would be cut", () => postgresJournal(db, "a", { table: "é".repeat(29) }), "limit", /56 bytes/],
  ["a lease of no time", () => postgresJournal(db, "a", { leaseMs: 0 }), "invalid", /leaseMs/],
])("%s is refused", (_, make, code, message) => {
  expect(make).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});

test.each([
  ["a deleted row", "delete from holdpoint_journal", /record 2 is missing/],
  ["a row that is not JSON", "update holdpoint_journal set record = 'x'", /record 2 is not JSON/],
  ["a newer format", `update holdpoint_journal set record = '{"v":3,"seq":2}'`, /format 3.*Upgrade/],
])("%s is refused with its place", async (runId, statement, message) => {
  const journal = postgresJournal(db, runId);
  for (const seq of [1, 2, 3]) await journal.append(recordOf(seq));
  await db.query(`${statement} where run_id = $1 and seq = 2`, [runId]);
  await expect(journal.read(0)).rejects.toMatchObject({
    code: "damaged",
    line: 2,
    message: expect.stringMatching(message),
  });
});

test("a database that refuses writes is a storage failure", async () => {
  const journal = postgresJournal(db, "read-only");
  await journal.append(recordOf(1));
  await db.query("set default_transaction_read_only = on");
  const failure = await journal.append(recordOf(2)).catch((error) => error);
  await db.query("set default_transaction_read_only = off");
  expect(failure).toMatchObject({ code: "storage", message: expect.stringMatching(/holdpoint_journal.*read-only/) });
  expect(await journal.read(0)).toEqual([recordOf(1)]);
});

test("a runner whose lease ran out and was taken can append no more, nor free the new lease", async () => {
  const [slow, next] = [postgresJournal(db, "slow"), postgresJournal(db, "slow")];
  const lost = await slow.lease();
  await db.query("update holdpoint_journal_leases set expires = now() - interval '1 s' where run_id = 'slow'");
  expect(await slow.append(recordOf(1))).toBe(true);
  const taken = await next.lease();
  await expect(slow.append(recordOf(2))).rejects.toMatchObject({ code: "storage" });
  await lost.release();
  expect(await slow.lease()).toBeUndefined();
  expect(await next.append(recordOf(2))).toBe(true);
  await taken.release();
});

describe("pending requests across runs", () => {
  const options = { table: "inbox" };
  const journalOf = (runId) => postgresJournal(db, runId, options);
  const ask = (runId, question, more = {}) =>
    run((ctx) => ctx.ask({ kind: "confirm", id: "ship", question }), { journal: journalOf(runId), ...more });

  test("are those that are open, oldest first", async () => {
    expect(await postgresPending(db, options)).toEqual([]);
    await ask("later", "Ship?", { now: () => 3000 });
    await ask("changed", "Ship 3 crates?", { now: () => 1000 });
    await ask("changed", "Ship 300 crates?", { now: () => 2000 });
    await ask("answered", "Ship?", { host: async () => ({ value: false }) });
    await ask("cancelled", "Ship?", { host: async () => ({ cancel: true }) });
    const listed = await postgresPending(db, options);
    expect(listed).toEqual([
      { runId: "changed", ...(await pending(journalOf("changed")))[0], question: "Ship 300 crates?" },
      { runId: "later", ...(await pending(journalOf("later")))[0] },
    ]);
    for (const { runId, ref } of listed) await answer(journalOf(runId), ref, { value: true });
    expect(await postgresPending(db, options)).toEqual([]);
  });

  test("still hold a request whose answer lost the race for its seq", async () => {
    const [{ ref }] = (await ask("raced", "Ship?")).pending;
    expect(await journalOf("raced").append({ v: 1, seq: 1, type: "answer", ref })).toBe(false);
    expect(await postgresPending(db, options)).toMatchObject([{ ref }]);
  });

  test("are found without scanning finished runs", async () => {
    await postgresJournal(db, "first", { table: "large" }).append(recordOf(1));
    await db.exec("insert into large select n::text, 1, '{}' from generate_series(1, 5000) n; analyze large");
    let plan = "";
    const explaining = {
      async query(text, values) {
        plan = JSON.stringify((await db.query(`explain ${text}`, values)).rows);
        return db.query(text, values);
      },
    };
    expect(await postgresPending(explaining, { table: "large" })).toEqual([]);
    expect(plan).toContain("large_open");
  });
});

test("the documented migration makes the tables that the first write makes", async () => {
  const page = readFileSync(new URL("../../../../docs/reference/journals.md", import.meta.url), "utf8");
  await db.exec("create role agent; create schema made; create schema migrated");
  await db.exec(`set search_path = migrated; ${/```sql([^`]*)```/.exec(page)[1]} reset search_path`);
  await postgresJournal(db, "a", { schema: "made" }).append(recordOf(1));
  const shape = async (schema) =>
    (
      await db.query(
        `select concat_ws(' ', table_name, column_name, data_type, is_nullable) from information_schema.columns
         where table_schema = $1
         union select replace(indexdef, $1, '') from pg_indexes where schemaname = $1 order by 1`,
        [schema],
      )
    ).rows;
  expect(await shape("made")).toHaveLength(10);
  expect(await shape("migrated")).toEqual(await shape("made"));
});
