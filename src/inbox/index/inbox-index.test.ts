import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../tests/support/folder.ts";
import { startPostgres } from "../../../tests/support/postgres-server.ts";
import { Guard } from "../../guard/guard.ts";
import { answer, HoldpointError, revoke, run, withdraw } from "../../index.ts";
import { fileRemoval } from "../../journal/stores/file/removal.ts";
import { fileRun, folderRuns } from "../../journal/stores/file/runs.ts";
import { postgresRemoval } from "../../journal/stores/postgres/removal.ts";
import { postgresRuns } from "../../journal/stores/postgres/runs.ts";
import { InboxIndex } from "./inbox-index.ts";

const system = vi.hoisted(() => ({ isSilent: false }));
// As on a network mount, where a watcher can be made and is told nothing.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, watch: (path, options, tell) => fs.watch(path, options, system.isSilent ? () => {} : tell) };
});

const yes = { value: true };
const PRUNED = { at: "2026-01-01T00:00:00.000Z", records: 1 };
const until = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 10 });
const must = (more?) => ({ tier: "MUST", id: "ship", description: "Ship it", ...more });
const at = (seconds) => () => seconds * 1000;

/** `runs` is for the index, and `others` is the same place as another process would reach it. */
function world(runs, others = runs) {
  const journal = (name) => others.open(name).journal;
  return {
    journal,
    async raise(name, spec = must(), now?) {
      const { pending } = await run((ctx) => ctx.stop(spec), { journal: journal(name), now });
      return pending[0].ref;
    },
    start(options?) {
      const [changes, reports] = [[], []];
      const index = new InboxIndex(runs, { report: (error) => reports.push(error.message), ...options });
      onTestFinished(() => index.close());
      index.subscribe((change) => changes.push(change));
      const saw = (type, ref) =>
        until(() => changes.find((each) => each.type === type && (each.request ?? each).ref === ref));
      const waiting = async () => (await index.open()).map((each) => each.run);
      return { index, changes, reports, saw, waiting };
    },
  };
}

/** What holds for every store. Each `place` gives somewhere that has not been made yet. */
function follows(place) {
  test("starts empty, and tells of what others open, approve and close", async () => {
    const { raise, journal, start } = await place();
    const { index, saw, changes, reports } = start();
    expect(await index.list()).toEqual({ requests: [] });
    const ref = await raise("a", must({ hold: { quorum: 2 } }));
    const { request } = await saw("opened", ref);
    expect(request).toMatchObject({ run: "a", summary: "Ship it", sort: "MUST", tier: "MUST", approvals: [] });
    expect(request).not.toHaveProperty("spec");
    await answer(journal("a"), ref, yes, { by: "lead" });
    expect((await saw("changed", ref)).request.approvals).toEqual(["lead"]);
    await answer(journal("a"), ref, yes, { by: "ops" });
    expect(await saw("closed", ref)).toEqual({ type: "closed", run: "a", ref, state: "answered", by: "ops" });
    const again = await raise("a", must({ id: "again" }));
    await saw("opened", again);
    await withdraw(journal("a"), again);
    expect((await saw("closed", again)).state).toBe("withdrawn");
    expect([changes.length, reports, await index.open()]).toEqual([5, [], []]);
  });

  test("finds a run in which nothing ever waited", async () => {
    const { journal, start } = await place();
    const { index } = start();
    await index.runNames();
    await run((ctx) => ctx.step("build", () => 1), { journal: journal("quiet") });
    await until(async () => (await index.runNames()).includes("quiet"));
  });

  test("records an expiry with no agent running, once between two servers", async () => {
    const { raise, journal, start } = await place();
    const servers = [start(), start()];
    await Promise.all(servers.map(({ waiting }) => waiting()));
    await raise("a", must({ hold: { deadline: "1s" } }));
    await until(async () => (await journal("a").read(0)).length > 1);
    for (const { waiting } of servers) await until(async () => (await waiting()).length === 0);
    expect((await journal("a").read(0)).map(({ type }) => type)).toEqual(["request", "expired"]);
    expect(servers.flatMap(({ reports }) => reports)).toEqual([]);
  });

  test("a damaged run and a pruned one hide no other, and each is reported once", async () => {
    const { raise, start, damage, prune } = await place();
    const refs = { early: await raise("early"), late: await raise("late"), old: await raise("old") };
    await raise("sound");
    await damage("early");
    const { index, saw, reports, waiting } = start();
    expect(await waiting()).toEqual(["late", "old", "sound"]);
    await damage("late");
    expect((await saw("closed", refs.late)).state).toBe("damaged");
    await prune("old");
    expect((await saw("closed", refs.old)).state).toBe("pruned");
    for (const name of Object.keys(refs)) await index.refresh(name);
    expect([await waiting(), (await index.decisions({}).next()).done]).toEqual([["sound"], true]);
    expect(reports).toEqual(Object.keys(refs).map((name) => expect.stringContaining(name)));
  });
}

function inFolder(change = (runs) => runs) {
  const folder = join(folderWith(), "runs");
  const path = (name) => join(folder, `${name}.jsonl`);
  return {
    ...world(change(folderRuns(folder)), folderRuns(folder)),
    folder,
    path,
    damage: (name) => appendFileSync(path(name), "not a record\nnor this\n"),
    prune: (name) => fileRemoval(path(name)).remove(PRUNED),
  };
}

describe("in a folder", () => {
  follows(inFolder);

  test("follows a journal that is repaired, and a folder that is removed and made again", async () => {
    const { raise, start, damage, path, folder } = inFolder();
    const ref = await raise("a");
    const sound = readFileSync(path("a"));
    damage("a");
    const { saw, waiting } = start();
    expect(await waiting()).toEqual([]);
    writeFileSync(path("a"), sound);
    await saw("opened", ref);
    rmSync(folder, { recursive: true });
    await saw("closed", ref);
    await saw("opened", await raise("a", must({ id: "anew" })));
    await saw("opened", await raise("b"));
  });

  test("reports a finished run that was altered, though the first list does not wait for it", async () => {
    const { raise, start, path, journal } = inFolder();
    await answer(journal("a"), await raise("a"), yes, { by: "lead" });
    writeFileSync(path("a"), readFileSync(path("a"), "utf8").replace("lead", "nobody"));
    expect(await folderRuns(join(path("a"), "..")).list({ waiting: true, unverified: true })).toEqual([]);
    const { index, reports } = start();
    expect([await index.runNames(), reports]).toEqual([[], [expect.stringContaining("a.jsonl")]]);
  });

  test("lists and answers a file that its name does not lead to", async () => {
    const { raise, start, path, folder } = inFolder();
    const ref = await raise("a");
    renameSync(path("a"), join(folder, "a.JSONL"));
    const { index, waiting } = start();
    expect(await waiting()).toEqual(["a"]);
    await answer(index.journal("a"), ref, yes);
    expect(await fileRun(join(folder, "a.JSONL")).journal.read(0)).toHaveLength(2);
  });
});

describe("in a folder of which the system tells nothing", () => {
  follows(() => {
    system.isSilent = true;
    onTestFinished(() => void Object.assign(system, { isSilent: false }));
    return inFolder();
  });
});

test("a place that cannot be watched is polled", async () => {
  const { raise, start, journal } = inFolder((runs) => ({ ...runs, watch: undefined }));
  const { saw, waiting } = start();
  await waiting();
  const ref = await raise("a");
  await saw("opened", ref);
  await answer(journal("a"), ref, yes);
  await saw("closed", ref);
});

test("a deadline goes by the given clock, and one that passed before the start is recorded too", async () => {
  const { raise, start, journal } = inFolder();
  await raise("past", must({ hold: { deadline: "1m" } }), at(0));
  const ref = await raise("future", must({ hold: { deadline: "2h" } }), at(0));
  let time = 3_600_000;
  const { saw, waiting } = start({ now: () => time });
  expect(await waiting()).toEqual(["future"]);
  time *= 2;
  expect(await saw("closed", ref)).toEqual({ type: "closed", run: "future", ref, state: "expired" });
  for (const name of ["past", "future"]) expect((await journal(name).read(1))[0].type).toBe("expired");
});

test("an expiry that cannot be recorded still closes its request, and hides no other of its run", async () => {
  const append = () => Promise.reject(new HoldpointError("storage", "It is read-only.", { transient: false }));
  const { journal, start } = inFolder((runs) => ({
    ...runs,
    open: (name) => ({ ...runs.open(name), journal: { ...runs.open(name).journal, append } }),
  }));
  const both = (ctx) =>
    Promise.all([must({ hold: { deadline: "1m" } }), must({ id: "other" })].map((spec) => ctx.stop(spec)));
  await run(both, { journal: journal("a"), now: at(0) });
  const { index, reports } = start();
  expect([await index.open(), reports]).toMatchObject([[{ id: "other" }], ["It is read-only."]]);
});

describe("the list", () => {
  test("is oldest first, and its cursor outlives the request that it was made from", async () => {
    const { raise, start } = inFolder();
    for (const [name, seconds] of Object.entries({ d: 1, é: 2, b: 3, c: 3 })) await raise(name, must(), at(seconds));
    const { index } = start();
    const page = await index.list({ limit: 2 });
    expect(page.requests.map((each) => each.run)).toEqual(["d", "é"]);
    await answer(index.journal("é"), page.requests[1].ref, yes);
    await index.refresh("é");
    expect(await index.list({ after: page.next, limit: 2 })).toEqual({
      requests: ["b", "c"].map((name) => expect.objectContaining({ run: name, schema: { type: "boolean" } })),
    });
    await expect(index.list({ after: "junk" })).rejects.toThrow("after: is not a cursor");
    await expect(index.list({ limit: 0 })).rejects.toThrow("limit: must be");
  });

  test("gives large requests whole, in pages that are bounded by bytes", async () => {
    const { raise, start } = inFolder();
    const content = "x".repeat(600_000);
    const call = { tool: "Write", input: { file_path: "a.txt", content }, cwd: "/srv/shop/" };
    for (const name of ["a", "b"]) await raise(name, must({ call }));
    const { index } = start();
    const { requests, next } = await index.list();
    expect(requests).toMatchObject([{ run: "a", call, sort: "Write", project: "shop", summary: "Write `a.txt`" }]);
    expect((await index.list({ after: next })).requests).toMatchObject([{ run: "b" }]);
    expect(JSON.stringify(await index.open()).length).toBeLessThan(1000);
  });

  test("rejects while the place cannot be read, which is not an empty inbox", async () => {
    const { raise, start, folder } = inFolder();
    writeFileSync(folder, "");
    const { index, waiting, reports } = start();
    await expect(index.list()).rejects.toThrow("ENOTDIR");
    const later = waiting();
    rmSync(folder);
    await raise("a");
    await later;
    await until(async () => (await waiting()).length === 1);
    expect(reports).toHaveLength(1);
  });
});

test("grants are listed until they are revoked or run out", async () => {
  const { journal, start } = inFolder();
  const refs = {};
  for (const [name, grant] of Object.entries({ a: "1h", b: "conversation" })) {
    const guard = new Guard({ policy: { search: "SHOULD" }, journal: journal(name), conversation: "chat" });
    refs[name] = (await guard.run({ id: "1", name: "search", input: {} }, () => 1)).ref;
    await answer(journal(name), refs[name], { value: true, grant }, { by: "lead" });
  }
  let ahead = 0;
  const { index } = start({ now: () => Date.now() + ahead });
  expect(await index.grants()).toMatchObject([{ run: "a", id: refs.a, by: "lead" }, { run: "b" }]);
  ahead = 3_600_001;
  expect(await index.grants()).toMatchObject([{ run: "b" }]);
  await revoke(index.journal("b"), refs.b);
  await index.refresh("b");
  expect(await index.grants()).toEqual([]);
});

test("close leaves no timer, and tells of nothing more", async () => {
  const { raise, start } = inFolder();
  await raise("a", must({ hold: { deadline: "1h" } }));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { index, changes } = start();
  await index.runNames();
  expect(vi.getTimerCount()).toBeGreaterThan(0);
  index.close();
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
  await raise("b");
  await index.refresh("b");
  expect(changes).toEqual([]);
});

describe("in Postgres", { tags: ["postgres"] }, () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let tables = 0;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.remove());

  async function inTable(isPooled) {
    const options = { table: `runs_${++tables}` };
    const [pool, other] = [isPooled ? await server.pgbouncer() : server.settings, server.settings].map(
      (settings) => new pg.Pool(settings),
    );
    onTestFinished(async () => void (await Promise.all([pool.end(), other.end()])));
    return {
      ...world(postgresRuns(pool, "database", options), postgresRuns(other, "database", options)),
      pool,
      other,
      damage: (name) => other.query(`insert into ${options.table} values ($1, 2, 'not a record')`, [name]),
      prune: async (name) => (await postgresRemoval(other, name, options)).remove(PRUNED),
    };
  }

  describe("directly", () => follows(() => inTable(false)));
  describe("through PgBouncer", () => follows(() => inTable(true)));

  test("rides out a restart by both routes, and misses nothing", async () => {
    const worlds = [await inTable(false), await inTable(true)];
    const refs = await Promise.all(worlds.map(({ raise }) => raise("before")));
    const servers = worlds.map(({ start }) => start());
    for (const { index } of servers) await index.runNames();
    await server.stop();
    await until(() => servers.every(({ reports }) => reports.length > 0)).finally(server.start);
    for (const [place, { raise, journal }] of worlds.entries()) {
      const { saw, waiting, changes } = servers[place];
      expect([await waiting(), changes]).toEqual([["before"], []]);
      await answer(journal("before"), refs[place], yes);
      await saw("opened", await raise("after"));
      expect((await saw("closed", refs[place])).state).toBe("answered");
    }
  });

  test("while nothing commits it reads no run, and after close it stops listening", async () => {
    const { raise, start, pool, other } = await inTable(false);
    await raise("a");
    const { index } = start();
    await index.runNames();
    const listeners = async () =>
      (await other.query("select from pg_stat_activity where query like 'listen %'")).rowCount;
    await until(async () => (await listeners()) === 1);
    const query = vi.spyOn(pool, "query");
    const texts = () => query.mock.calls.map(([given]) => given.text ?? given);
    await until(() => texts().filter((text) => text.includes("snapshot")).length >= 2);
    expect(texts().filter((text) => text.includes("select record"))).toEqual([]);
    index.close();
    await until(async () => (await listeners()) === 0);
  });
});
