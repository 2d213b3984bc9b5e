// If one of these fails, journals that users already have would break. Fix the code, never the fixtures.
import { copyFileSync, readFileSync } from "node:fs";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Guard } from "../../src/guard/guard.ts";
import { answer, createHoldpoint, pending } from "../../src/index.ts";
import { fileJournal } from "../../src/journal/stores/file/journal.ts";
import { postgresJournal, postgresPending } from "../../src/postgres.ts";
import { POSTGRES, scratchDatabase } from "../support/database.ts";
import { journalPath } from "../support/journals.ts";
import { hostFiles, useTabs } from "../support/pages.ts";
import { calls, policy } from "./fixtures/calls.js";

const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);

async function expectStatesKept(journal) {
  const stored = await journal.read(0);
  const work = vi.fn(() => "done");
  const attempt = ({ id, name, input, locale }) =>
    new Guard({ policy, journal, locale }).run({ id, name, input, cwd: "/shop", conversation: "chat" }, work, {
      editing: true,
    });
  const states = async () => {
    const found = {};
    for (const call of calls) found[call.id] = (await attempt(call)).status;
    return found;
  };
  const [waiting, ...others] = await pending(journal);
  expect([waiting.key, others]).toEqual(["waiting", []]);
  const settled = {
    run: "replayed",
    "run-on-a-check": "replayed",
    "run-in-french": "replayed",
    refused: "refused",
    cancelled: "refused",
  };
  expect(await states()).toEqual({ ...settled, approved: "ran", "approved-past-data": "ran", waiting: "waiting" });
  expect(await pending(journal)).toEqual([waiting]);

  await answer(journal, waiting.ref, { text: "run" });
  expect(await states()).toEqual({
    ...settled,
    approved: "replayed",
    "approved-past-data": "replayed",
    waiting: "ran",
  });
  expect(work).toHaveBeenCalledTimes(3);
  const now = await journal.read(0);
  expect(now.slice(0, stored.length)).toEqual(stored);
  expect(now.filter(({ v }) => v !== 1)).toEqual([]);
}

test("tool calls in a format 1 file keep their states", async () => {
  const path = journalPath();
  copyFileSync(fixture("calls.jsonl"), path);
  await expectStatesKept(fileJournal(path));
});

test("a call that ran in format 1 keeps its result under a policy that now denies it", async () => {
  const path = journalPath();
  copyFileSync(fixture("calls.jsonl"), path);
  const guard = new Guard({ policy: { "*": "deny" }, journal: fileJournal(path) });
  const statusOf = async (id) =>
    (
      await guard.run(
        calls.find((call) => call.id === id),
        vi.fn(),
      )
    ).status;
  expect([await statusOf("run"), await statusOf("approved")]).toEqual(["replayed", "refused"]);
});

test("so do those in format 1 tables, which take format 2 from a role that can run no DDL", {
  tags: ["postgres"],
}, async () => {
  const { pool: admin, schema } = await scratchDatabase();
  await admin.query(`begin; set local search_path = ${schema}; ${readFileSync(fixture("calls.sql"), "utf8")}
    create role ${schema}; grant usage on schema ${schema} to ${schema};
    grant select, insert, update (open_ref) on holdpoint_journal to ${schema};
    grant select, insert, update, delete on holdpoint_journal_leases to ${schema}; commit`);
  const real = new pg.Pool({ connectionString: POSTGRES, options: `-c role=${schema}` });
  onTestFinished(() => real.end());
  const pool = { query: (text, values) => real.query(text, values) };
  const journal = postgresJournal(pool, "calls", { schema });
  await expectStatesKept(journal);

  const spec = { tier: "MUST", condition: "two agree", key: "v1", hold: { deadline: "1h", quorum: 2 } };
  const { ref } = await createHoldpoint({ journal })
    .stop(spec)
    .catch((error) => error);
  await answer(journal, ref, { value: true }, { by: "lead" });
  expect(await postgresPending(pool, { schema })).toMatchObject([{ runId: "calls", ref, approvals: ["lead"] }]);
  await answer(journal, ref, { value: true }, { by: "ops" });
  expect(await postgresPending(pool, { schema })).toEqual([]);
});

describe("in IndexedDB", { tags: ["chromium"] }, () => {
  const open = useTabs(hostFiles);

  test("so do those in a format 1 database", async () => {
    const page = await open();
    const handle = await page.evaluateHandle(
      async ({ database, version, store, entries }) => {
        const opening = indexedDB.open(database, version);
        opening.onupgradeneeded = () => {
          const records = opening.result.createObjectStore(store);
          for (const [key, line] of entries) records.add(line, key);
        };
        await new Promise((resolve) => opening.addEventListener("success", resolve));
        opening.result.close();
        return hp.indexedDbJournal("calls");
      },
      JSON.parse(readFileSync(fixture("calls.indexeddb.json"), "utf8")),
    );
    await expectStatesKept({
      read: async (after) =>
        JSON.parse(await handle.evaluate(async (it, n) => JSON.stringify(await it.read(n)), after)),
      append: (record) => handle.evaluate((it, json) => it.append(JSON.parse(json)), JSON.stringify(record)),
    });
  });
});
