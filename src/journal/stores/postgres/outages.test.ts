// @module-tag postgres
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { dist, startScript } from "../../../../tests/support/journals.ts";
import { startPostgres } from "../../../../tests/support/postgres-server.ts";
import { answer, createHoldpoint, pending, run } from "../../../index.ts";
import { postgresJournal } from "../../../postgres.ts";
import { journalConformance } from "../../../testing/journal-conformance.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";

const ship = { kind: "confirm", id: "ship", question: "Ship?" };
const done = (value) => ({ status: "done", value });
const until = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 20 });
const queryOnly = (pool) => ({ query: (text, values) => pool.query(text, values) });

describe("a Postgres in trouble", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let admin: pg.Pool;
  beforeAll(async () => {
    server = await startPostgres();
    admin = new pg.Pool(server.settings);
    await postgresJournal(admin, "first").append(recordOf(1));
  });
  afterAll(async () => {
    await admin.end();
    await server.remove();
  });

  /** With no `error` listener, as a hurried user would make it. */
  function poolOf(settings) {
    const pool = new pg.Pool({ ...server.settings, ...settings });
    onTestFinished(() => void (pool.ending || pool.end()));
    return pool;
  }
  const rows = async (text, ...values) => (await admin.query(text, values)).rows;
  const listeners = () => rows("select pid from pg_stat_activity where query like 'listen %'");
  const types = async (runId) => (await postgresJournal(admin, runId).read(0)).map(({ type }) => type);

  /** Starts a run, and resolves once it waits. */
  async function waiting(pool, options = {}, tables = {}) {
    const runId = crypto.randomUUID();
    const journal = postgresJournal(pool, runId, tables);
    const events = [];
    const result = run((ctx) => ctx.ask(ship), {
      journal,
      wait: true,
      onEvent: (each) => events.push(each),
      ...options,
    });
    result.catch(() => {});
    const saw = (type) => until(() => events.find((each) => each.type === type));
    const { ref } = await saw("waiting");
    const approve = () => answer(postgresJournal(admin, runId, tables), ref, { value: true });
    return { runId, journal, result, saw, approve };
  }

  async function lockTables() {
    const client = await admin.connect();
    await client.query("begin; lock holdpoint_journal, holdpoint_journal_leases");
    return () => client.query("commit").then(() => client.release());
  }

  const routes = {
    "a pool": async () => poolOf(),
    "a pool of one": async () => poolOf({ max: 1 }),
    "a bare query method": async () => queryOnly(poolOf().on("error", () => {})),
    PgBouncer: async () => poolOf(await server.pgbouncer()),
  };

  test("waits ride out a restart, by every route, and say that they are retrying", async () => {
    const waits = [];
    for (const route of Object.values(routes)) waits.push(await waiting(await route()));
    await server.stop();
    try {
      for (const { saw } of waits)
        expect(await saw("retrying")).toMatchObject({ attempt: 1, error: { code: "storage" } });
    } finally {
      await server.start();
    }
    for (const { approve } of waits) await approve();
    for (const { result } of waits) expect(await result).toEqual(done(true));
  });

  test("an answer that is given while the server has crashed is kept", async () => {
    let reply: (value: object) => void;
    const { runId, result, saw } = await waiting(poolOf(), { host: () => new Promise((give) => (reply = give)) });
    await server.stop("immediate");
    reply({ value: true });
    await saw("retrying").finally(server.start);
    expect(await result).toEqual(done(true));
    expect(await types(runId)).toEqual(["request", "answer"]);
  });

  test("under a lock, one wait rides it out, and a signal ends another whose only connection is blocked", async () => {
    const controller = new AbortController();
    const [patient, hurried] = [
      await waiting(poolOf()),
      await waiting(poolOf({ max: 1 }), { signal: controller.signal }),
    ];
    const unlock = await lockTables();
    try {
      expect((await patient.saw("retrying")).error.message).toContain("may be locked");
      controller.abort();
      expect(await hurried.result).toMatchObject({ status: "suspended", pending: [{ id: "ship" }] });
    } finally {
      await unlock();
    }
    await patient.approve();
    expect(await patient.result).toEqual(done(true));
  });

  test.each(["cut", "silence"])("a wait goes on after its connections meet with %s", async (trouble) => {
    const proxy = await server.proxy();
    const { result, saw, approve } = await waiting(poolOf(proxy.settings));
    await until(async () => (await listeners()).length > 0);
    proxy[trouble]();
    await saw("retrying");
    await approve();
    proxy.mend();
    expect(await result).toEqual(done(true));
  });

  test.each(["request", "answer", "step-started", "step-done"])(
    "a record of type %s whose reply is lost is written once",
    async (type) => {
      const proxy = await server.proxy();
      const work = vi.fn(() => "shipped");
      proxy.loseReplyTo(`"type":"${type}"`);
      const result = await run(async (ctx) => (await ctx.ask(ship)) && ctx.step("ship", work), {
        journal: postgresJournal(poolOf(proxy.settings), `lost-${type}`),
        host: async () => ({ value: true }),
      });
      expect([result, proxy.hasLostReply(), work.mock.calls.length]).toEqual([done("shipped"), true, 1]);
      expect(await types(`lost-${type}`)).toEqual(["request", "answer", "step-started", "step-done"]);
    },
  );

  test("a failed release leaves the run's result, and does not leave the run busy", async () => {
    const proxy = await server.proxy();
    const pool = poolOf(proxy.settings);
    const options = { leaseMs: 600_000 };
    const journal = postgresJournal(pool, "release", options);
    const pass = (journal, work = () => {}) => run(async () => work() ?? "result", { journal });
    for (const next of [journal, postgresJournal(pool, "release", options)]) {
      expect(await pass(journal, proxy.cut)).toEqual(done("result"));
      proxy.mend();
      expect(await pass(next)).toEqual(done("result"));
    }
    await pass(journal, proxy.cut);
    proxy.mend();
    await until(async () => (await pass(postgresJournal(admin, "release"))).status === "done");
  });

  test("a handle whose rows were deleted does not pass a MUST that has since been refused", async () => {
    const must = (value, journal) =>
      createHoldpoint({ journal, host: async () => ({ value }) }).must({
        id: "drop",
        key: "a",
        condition: "It may go.",
      });
    const old = postgresJournal(admin, "deleted");
    await must(true, old);
    await rows("delete from holdpoint_journal where run_id = 'deleted'");
    await expect(must(false, postgresJournal(admin, "deleted"))).rejects.toMatchObject({ code: "blocked" });
    expect(await old.append(recordOf((await types("deleted")).length + 1))).toBe(false);
    await expect(must(true, old)).rejects.toMatchObject({ code: "damaged" });
    await expect(must(true, old)).rejects.toMatchObject({ code: "blocked" });
  });

  test.each([
    ["its rows are deleted", () => rows("delete from doomed"), "damaged", /lost its records/],
    ["its table is dropped", () => rows("drop table doomed"), "damaged", /lost its records/],
    ["its pool is ended", (pool) => pool.end(), "storage", /after calling end/],
  ])("a wait ends when %s", async (_, ruin, code, message) => {
    const pool = poolOf();
    const { result } = await waiting(pool, {}, { table: "doomed" });
    await until(async () => (await listeners()).length > 0);
    await ruin(pool);
    await expect(result).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  describe("a table that cannot be seen", () => {
    const as = (options) => postgresJournal(poolOf({ options }), "a", { table: "runs" });
    beforeAll(async () => {
      await admin.query("create schema one; create schema two; create role agent; grant all on schema one to agent");
      await postgresJournal(admin, "a", { schema: "two", table: "runs" }).append(recordOf(1));
    });

    test.each([
      ["a misspelt schema", () => postgresJournal(admin, "a", { schema: "tow", table: "runs" }), /no schema "tow"/],
      ["a misspelt search_path", () => as("-c search_path=tow"), /names "tow"/],
      ["a misspelt search_path of two", () => as("-c search_path=one,tow"), /names "tow"/],
      ["no USAGE", () => as("-c search_path=one,two -c role=agent"), /grant usage on schema "two" to "agent"/],
    ])("for %s is an error, and is not made again", async (_, open, message) => {
      const failure = { code: "storage", message: expect.stringMatching(message) };
      await expect(pending(open())).rejects.toMatchObject(failure);
      await expect(open().lease()).rejects.toMatchObject(failure);
      expect(await rows("select schemaname from pg_tables where tablename = 'runs'")).toEqual([{ schemaname: "two" }]);
    });

    test("is never hidden by one that is made earlier in the search_path", async () => {
      await rows("drop table two.runs_leases");
      await (await as("-c search_path=one,two").lease()).release();
      expect(await as("-c search_path=one,two").read(0)).toEqual([recordOf(1)]);
    });
  });

  describe("a repeatable step does not run twice at once", () => {
    const second = async (runId) => {
      const work = vi.fn();
      const { status } = await run((ctx) => ctx.step("sync", work, { repeatable: true }), {
        journal: postgresJournal(admin, runId),
      });
      return [status, work.mock.calls.length];
    };
    const expiry = async (runId) =>
      (await rows("select expires from holdpoint_journal_leases where run_id = $1", runId))[0].expires;
    const past = (time) =>
      until(async () => (await rows("select where clock_timestamp() > $1::timestamptz + '5 ms'", time))[0]);

    test.each([
      ["a pool", async () => ({}), (pool) => pool],
      ["a bare query method", async () => ({}), queryOnly],
      ["PgBouncer", () => server.pgbouncer(), (pool) => pool],
    ])("when it holds the only connection of %s", async (runId, settings, wrap) => {
      const pool = poolOf({ ...(await settings()), max: 1 });
      async function work() {
        const client = await pool.connect();
        await past(await expiry(runId));
        return second(runId).finally(() => client.release());
      }
      const journal = postgresJournal(wrap(pool), runId, { leaseMs: 2000 });
      expect(await run((ctx) => ctx.step("sync", work, { repeatable: true }), { journal })).toEqual(done(["busy", 0]));
    });

    test("when it blocks the event loop, and yet is taken over once its runner is killed", async () => {
      const runner = startScript(`
        import { writeSync } from "node:fs";
        import pg from "pg";
        import { run } from ${dist("index")};
        import { postgresJournal } from ${dist("postgres")};
        const journal = postgresJournal(new pg.Pool(${JSON.stringify(server.settings)}), "blocked", { leaseMs: 300 });
        const work = () => writeSync(1, "working\\n") && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        await run((ctx) => ctx.step("sync", work, { repeatable: true }), { journal });`);
      expect(await runner.line()).toBe("working");
      await past(await expiry("blocked"));
      expect(await second("blocked")).toEqual(["busy", 0]);
      await runner.kill();
      await vi.waitFor(async () => expect(await second("blocked")).toEqual(["done", 1]), { timeout: 20_000 });
    });
  });

  test("many waits share one listener, which tells them of an answer, and goes with the last", async () => {
    const pool = poolOf();
    // With a poll that never finds a change, only a notification can tell of one.
    const query = pool.query.bind(pool);
    pool.query = (text, values) =>
      text.includes("as watched") ? Promise.resolve({ rows: [{ run_id: null }] }) : query(text, values);
    await until(async () => (await listeners()).length === 0);
    const changed = Array.from({ length: 30 }, () => vi.fn());
    const stops = changed.map((each, index) => postgresJournal(pool, `many-${index}`).watch(each));
    await until(
      async () => (await rows("select from pg_stat_activity where query like 'listen %' and state = 'idle'"))[0],
    );
    expect(await listeners()).toHaveLength(1);
    await postgresJournal(admin, "many-7").append(recordOf(1));
    await until(() => changed[7].mock.calls.some(([error]) => !error));
    expect(changed[8]).not.toHaveBeenCalled();
    for (const stop of stops) stop();
    await until(async () => (await listeners()).length === 0);
  });

  test("nothing keeps a process alive after its wait", async () => {
    const runner = startScript(`
      import pg from "pg";
      import { run } from ${dist("index")};
      import { postgresJournal } from ${dist("postgres")};
      const pool = new pg.Pool({ ...${JSON.stringify(server.settings)}, allowExitOnIdle: true });
      const onEvent = ({ type, ref }) => type === "waiting" && console.log(ref);
      const options = { journal: postgresJournal(pool, "exits"), wait: true, onEvent };
      console.log((await run((ctx) => ctx.ask(${JSON.stringify(ship)}), options)).status);`);
    const ref = await runner.line();
    await until(async () => (await listeners()).length > 0);
    await answer(postgresJournal(admin, "exits"), ref, { value: true });
    expect(await runner.rest()).toEqual(["done"]);
  });

  test("the store conforms through PgBouncer, and leaves no session listening", async () => {
    const settings = await server.pgbouncer();
    const pools = [poolOf(settings), poolOf(settings)];
    let handles = 0;
    const cases = journalConformance(() => {
      const runId = crypto.randomUUID();
      return () => postgresJournal(pools[handles++ % 2], runId);
    });
    for (const { name, run } of cases) await expect.soft(run(), name).resolves.toBeUndefined();
    const sessions = await Promise.all(
      [1, 2, 3].map(() => pools[0].query("select array(select pg_listening_channels()) as channels, pg_sleep(0.1)")),
    );
    expect(sessions.flatMap(({ rows }) => rows[0].channels)).toEqual([]);
  });
});
