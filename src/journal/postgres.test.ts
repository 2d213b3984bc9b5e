import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { journalConformance } from "../testing/journal-conformance.ts";
import { recordOf } from "../testing/journal-conformance-case.ts";
import { postgresJournal } from "./postgres.ts";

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
  ["a newer format", `update holdpoint_journal set record = '{"v":2,"seq":2}'`, /format 2.*Upgrade/],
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
