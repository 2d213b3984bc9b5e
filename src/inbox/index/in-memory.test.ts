// The index on runs in memory and a clock that the test moves. inbox-index.test.ts has it on the real stores.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAMAGE, memoryRuns, must, OUTAGE, PRUNED, runNow, stoppedClock } from "../../../tests/support/memory-runs.ts";
import { Guard } from "../../guard/guard.ts";
import { answer, HoldpointError, revoke, withdraw } from "../../index.ts";
import { InboxIndex } from "./inbox-index.ts";

const yes = { value: true };
const MINUTE = 60_000;
const large = (length = 5000) =>
  must({ call: { tool: "Write", input: { file_path: "a", content: "x".repeat(length) }, cwd: "/srv/shop/" } });

function world(options?) {
  const [pass, place] = [stoppedClock(), memoryRuns(options)];
  const [changes, reports] = [[], []];
  async function start(more?) {
    const index = new InboxIndex(place.runs, { report: (error) => reports.push(error), ...more });
    onTestFinished(() => index.close());
    index.subscribe((change) => changes.push(change));
    await pass();
    return index;
  }
  /** The changes since the last call, once the index has had this long. */
  async function told(ms = options?.watched === false ? 250 : 0) {
    await pass(ms);
    return changes.splice(0).map(({ type, request, run, state }) => `${request?.run ?? run} ${state ?? type}`);
  }
  return { ...place, pass, start, told, changes, reports };
}

const waitingIn = async (index) => (await index.open()).map((each) => each.run);

describe.each([true, false])("with a place that is watched: %s", (watched) => {
  test("tells of each request that opens, gains a yes or closes, and not of those that were there", async () => {
    const { raise, journal, start, told, changes, pass } = world({ watched });
    await raise("earlier");
    const index = await start();
    const ref = await raise("a", must({ hold: { quorum: 2 } }));
    expect([await told(), await waitingIn(index)]).toEqual([["a opened"], ["a", "earlier"]]);
    await answer(journal("a"), ref, yes, { by: "lead" });
    expect([await told(), await told(), (await index.request("a", ref)).approvals]).toEqual([
      ["a changed"],
      [],
      ["lead"],
    ]);
    await answer(journal("a"), ref, yes, { by: "ops" });
    await pass(250);
    expect(changes).toStrictEqual([{ type: "closed", run: "a", ref, state: "answered", by: "ops" }]);
    expect([await waitingIn(index), await index.request("a", ref), await index.request("none", ref)]).toEqual([
      ["earlier"],
      undefined,
      undefined,
    ]);
  });

  test("tells of nothing and leaves no timer once it is closed", async () => {
    const { raise, start, told, listeners, reads } = world({ watched });
    await raise("a", must({ hold: { deadline: "1h" } }));
    const index = await start();
    index.close();
    reads.length = 0;
    await raise("b");
    await index.refresh("b");
    expect([vi.getTimerCount(), listeners.size, await told(), reads]).toEqual([0, 0, [], []]);
  });
});

test.each([
  ["cancelled", ({ journal }, ref) => answer(journal("a"), ref, { cancel: true })],
  ["withdrawn", ({ journal }, ref) => withdraw(journal("a"), ref)],
  ["stale", ({ journal }) => runNow(() => {}, { journal: journal("a") })],
  ["damaged", ({ faults, tell }) => faults.set("a", DAMAGE) && tell("a")],
  ["pruned", ({ faults, tell }) => faults.set("a", PRUNED) && tell("a")],
])("a request that is %s is closed as such, and hides no other", async (state, close) => {
  const place = world();
  const [ref] = [await place.raise("a"), await place.raise("b")];
  const index = await place.start();
  await close(place, ref);
  await place.pass();
  expect([place.changes, await waitingIn(index)]).toStrictEqual([[{ type: "closed", run: "a", ref, state }], ["b"]]);
});

describe("a deadline", () => {
  const typesIn = async (journal) => (await journal.read(0)).map(({ type }) => type);

  test("is recorded when it passes, in whatever order the runs were read, and not before", async () => {
    const { raise, start, told, journal } = world();
    for (const [name, deadline] of Object.entries({ b: "2m", a: "1m", c: "3m", never: undefined }))
      await raise(name, must({ hold: { deadline } }));
    await start();
    expect([await told(MINUTE - 1), await told(1), await told(MINUTE), await told(MINUTE)]).toEqual([
      [],
      ["a expired"],
      ["b expired"],
      ["c expired"],
    ]);
    expect([await typesIn(journal("a")), vi.getTimerCount()]).toEqual([["request", "expired"], 0]);
  });

  test("is the earliest of a run's, and leaves its other requests open", async () => {
    const { start, told, journal } = world();
    const specs = [
      must({ id: "late", hold: { deadline: "1h" } }),
      must({ hold: { deadline: "1m" } }),
      must({ id: "never" }),
    ];
    await runNow((ctx) => Promise.all(specs.map((spec) => ctx.stop(spec))), { journal: journal("a") });
    const index = await start();
    expect(await told(MINUTE)).toEqual(["a expired"]);
    expect((await index.open()).map(({ id }) => id).sort()).toEqual(["late", "never"]);
  });

  test("goes by the store's clock", async () => {
    const { journal, start, told, pass } = world({ extra: { now: async () => Date.now() + 100 * MINUTE } });
    await pass(5000);
    const specs = [must({ hold: { deadline: "1m" } }), must({ id: "never" })];
    await runNow((ctx) => Promise.all(specs.map((spec) => ctx.stop(spec))), { journal: journal("a") });
    await start();
    expect([await told(MINUTE - 1), await told(1)]).toEqual([[], ["a expired"]]);
  });

  test("is noticed soon after the clock jumps past it", async () => {
    const { raise, start, told } = world();
    await raise("a", must({ hold: { deadline: "1h" } }));
    await raise("b", must({ hold: { deadline: "2h" } }));
    const system = await start();
    vi.setSystemTime(60 * MINUTE);
    expect(await told(10_000)).toEqual(["a expired"]);
    system.close();
    let time = 0;
    await start({ now: () => time });
    time = 120 * MINUTE;
    expect(await told(250)).toEqual(["b expired"]);
  });

  test("closes its request for a watcher that records nothing", async () => {
    const { raise, start, told, journal } = world();
    await raise("a", must({ hold: { deadline: "1m" } }));
    await start({ waitingOnly: true });
    expect([await told(MINUTE), await typesIn(journal("a"))]).toEqual([["a expired"], ["request"]]);
  });
});

describe("a fault", () => {
  test("of the store keeps what is known, is reported once, and what it hid is found afterwards", async () => {
    const { raise, start, told, faults, reports, journal } = world();
    const ref = await raise("a");
    const index = await start();
    for (const _ of [1, 2]) {
      for (const name of ["a", "b"]) faults.set(name, new HoldpointError("storage", "It is down."));
      const [before, count] = [await waitingIn(index), reports.length];
      await (count === 0 ? answer(journal("a"), ref, yes) : raise("a", must({ id: "again" })));
      await raise("b", must({ key: `${count}` }));
      expect([await told(10_000), await waitingIn(index), reports.length]).toEqual([[], before, count + 1]);
      faults.clear();
      expect((await told(2000)).sort()).toEqual(
        count === 0 ? ["a answered", "b opened"] : ["a opened", "b opened", "b stale"],
      );
    }
    expect(vi.getTimerCount()).toBe(0);
  });

  test("of the list is not an empty inbox", async () => {
    const { raise, start, faults, reports, pass } = world();
    await raise("a");
    faults.set("*", OUTAGE);
    const index = await start();
    await expect(index.list()).rejects.toBe(OUTAGE);
    const later = waitingIn(index);
    await pass(5000);
    faults.clear();
    await pass(2000);
    expect([await later, reports]).toEqual([["a"], [OUTAGE]]);
  });

  test("of the list that lasts until the index is closed is not one either", async () => {
    const { start, faults } = world();
    faults.set("*", OUTAGE);
    const index = await start();
    const later = index.open();
    index.close();
    await expect(later).rejects.toMatchObject({ code: "closed" });
  });

  test("of a watch is reported once for each time that it begins", async () => {
    const { start, listeners, reports } = world();
    await start();
    for (const error of [OUTAGE, OUTAGE, undefined, OUTAGE]) for (const { failing } of listeners) failing(error);
    expect(reports).toEqual([OUTAGE, OUTAGE]);
  });

  test("in a large request's run fails the list in an outage, and otherwise leaves that request out", async () => {
    const { raise, start, faults, told, pass } = world();
    await raise("a", large());
    await raise("b");
    const index = await start();
    faults.set("a", OUTAGE);
    const listing = index.list().catch((error) => error);
    await pass(2 * MINUTE);
    expect(await listing).toBe(OUTAGE);
    faults.set("a", DAMAGE);
    expect([(await index.list()).requests, await told()]).toMatchObject([[{ run: "b" }], ["a damaged"]]);
  });

  test("of one listener keeps nothing from the next, and one that has left hears nothing", async () => {
    const { raise, start, reports, pass } = world();
    const index = await start();
    const [left, next] = [vi.fn(), vi.fn()];
    index.subscribe(left)();
    index.subscribe(() => JSON.parse("{"));
    index.subscribe(next);
    await raise("a");
    await pass();
    expect([left.mock.calls.length, next.mock.calls.length, reports.length]).toEqual([0, 1, 1]);
  });
});

test("no change is missed among many at once, or among runs that are read again", async () => {
  const { raise, start, told, tell } = world();
  await start();
  const names = [..."abcdefghijkl"];
  await Promise.all(names.map((name) => raise(name)));
  names.forEach(tell);
  expect((await told()).sort()).toEqual(names.map((name) => `${name} opened`));
});

test("a run that is begun anew has its old request closed, and is not taken for damaged", async () => {
  const { raise, start, told, stores, faults, tell, reports } = world();
  await start();
  await raise("a");
  await told();
  stores.delete("a");
  // Only the handle that read the old records refuses the new ones.
  faults.set("a", DAMAGE);
  vi.spyOn(faults, "get").mockImplementationOnce(() => faults.delete("a") && DAMAGE);
  tell("a");
  expect([await told(), reports]).toEqual([["a stale"], []]);
});

describe("the list", () => {
  test("gives each of a run's requests by its own ref", async () => {
    const { journal, start } = world();
    await runNow((ctx) => Promise.all(["one", "two"].map((id) => ctx.stop(must({ id })))), { journal: journal("a") });
    const index = await start();
    const open = await index.open();
    expect(await Promise.all(open.map(({ ref }) => index.request("a", ref)))).toMatchObject([
      { id: "one" },
      { id: "two" },
    ]);
  });

  test("is oldest first, and its pages leave out nothing and repeat nothing", async () => {
    const { raise, start } = world();
    for (const [name, time] of Object.entries({ d: 1, é: 2, c: 3, b: 3, a: 4 })) await raise(name, must(), () => time);
    const index = await start();
    async function pagesAfter(after?) {
      const { requests, next } = await index.list({ after, limit: 2 });
      return [requests.map((each) => each.run).join(""), ...(next ? await pagesAfter(next) : [])];
    }
    expect([await pagesAfter(), await index.runNames()]).toEqual([["dé", "bc", "a"], [..."abcdé"]]);
  });

  test("refuses a limit or a cursor that it did not give", async () => {
    const index = await world().start();
    const hex = (value) => Buffer.from(JSON.stringify(value)).toString("hex");
    const cursors = ["junk", hex([1, "a", 1]), hex(["a", 1, 1]), hex(["a", "a", "1"])];
    for (const options of [...[0, 1.5, 1001].map((limit) => ({ limit })), ...cursors.map((after) => ({ after }))])
      await expect(index.list(options)).rejects.toMatchObject({ code: "invalid" });
    for (const limit of [1, 1000]) expect(await index.list({ limit })).toEqual({ requests: [] });
  });

  test("gives a large request whole for as long as it is open, in pages of bounded size", async () => {
    const { raise, start, journal, listeners, reports } = world();
    const [ref] = [await raise("a", large(300_000)), await raise("b", large(300_000))];
    const index = await start();
    const { requests, next } = await index.list();
    expect(requests).toMatchObject([
      { run: "a", call: large(300_000).call, sort: "Write", tier: "MUST", project: "shop" },
    ]);
    expect(next).toBeDefined();
    listeners.clear();
    await answer(journal("a"), ref, yes);
    expect([await index.request("a", ref), reports]).toEqual([undefined, []]);
  });

  test.each([
    [{ kind: "confirm", id: "drop", title: "Migration", question: "Drop\n it?" }, "Migration: Drop it?"],
    [{ kind: "confirm", id: "drop", question: "y".repeat(300) }, `${"y".repeat(200)}...`],
    [{ tier: "SHOULD", id: "qa", action: "Run the tests", description: "The tests" }, "Run the tests?"],
    [{ tier: "MUST", id: "ship", condition: "the tests pass" }, "the tests pass"],
  ])("says in one line what a stop is about: %#", async (spec, summary) => {
    const { raise, start } = world();
    await raise("a", spec);
    expect(await (await start()).open()).toMatchObject([{ summary, sort: spec.tier ?? spec.kind }]);
  });
});

describe("the history", () => {
  // A run's text includes its random refs, which now and then make its filter match a short word that the run lacks.
  // For a word this long, and this unlike the rest, the odds are below one in a billion.
  const RARE = "quizzically-jumping-sphinx";

  async function decided() {
    const place = world();
    const notes = ["Été", "plain", "plain", "ΟΔΟΣ", "plain", "plain"];
    for (const [at, name] of ["long", "a", "b", "long", "c", "d"].entries()) {
      const call = { tool: "Bash", input: { command: `echo ${"-".repeat(200)} ${at === 2 ? RARE : "common"}` } };
      const ref = await place.raise(name, must({ key: `${at}`, call }), () => at);
      await answer(place.journal(name), ref, yes, { by: at % 2 ? "Lead" : "ops", note: notes[at], now: () => at });
    }
    const index = await place.start();
    /** The keys of the decisions that are found, the runs that were read for them, and the last one's cursor. */
    async function search(options, count = 9) {
      const found = [];
      place.reads.length = 0;
      for await (const decision of index.decisions(options)) if (found.push(decision) === count) break;
      return [found.map(({ key }) => key).join(""), [...new Set(place.reads)].join(), found.at(-1)?.cursor];
    }
    return { ...place, search };
  }

  test("is newest first across runs, and a page reads only its own runs", async () => {
    const { search } = await decided();
    const first = await search({}, 2);
    const second = await search({ before: first[2] }, 2);
    const pages = [first, second, await search({ before: second[2] })];
    expect(pages.map((page) => page.slice(0, 2))).toEqual([
      ["54", "d,c"],
      ["32", "long,b"],
      ["10", "long,a"],
    ]);
  });

  test("goes by the time of each decision, in whatever order the requests were raised", async () => {
    const { journal, start } = world();
    const times = { a: [5, 1, 7], b: [6, 2], c: [4, 3] };
    for (const [name, list] of Object.entries(times)) {
      const specs = list.map((time) => must({ key: `${time}` }));
      const { pending } = await runNow((ctx) => Promise.all(specs.map((spec) => ctx.stop(spec))), {
        journal: journal(name),
      });
      for (const { ref, key } of pending) await answer(journal(name), ref, yes, { now: () => Number(key) });
    }
    const [index, keys] = [await start(), []];
    async function readAfter(before?) {
      for await (const { key, cursor } of index.decisions({ before })) return keys.push(key) && readAfter(cursor);
    }
    await readAfter();
    for await (const { key } of index.decisions()) keys.push(key);
    expect(keys.join("")).toBe("7654321".repeat(2));
  });

  test("is not read again for words that a search has shown it to lack, until it changes", async () => {
    const { search, raise, journal, pass } = await decided();
    await search({ q: "nowhere" });
    expect((await search({ q: RARE })).slice(0, 2)).toEqual(["2", "b"]);
    await answer(journal("a"), await raise("a", must({ key: "6" })), yes, { note: "nowhere" });
    await pass();
    expect((await search({ q: "nowhere" }))[0]).toBe("6");
  });

  test("is searched by every word, in any letter case, and the same after a search of only a part", async () => {
    const { search } = await decided();
    await search({ q: "nowhere", before: (await search({}, 3))[2] });
    const searches = { οδος: "3", éTÉ: "0", "lead  PLAIN": "51", LONG: "30", "bash sphinx": "2", "sphinx lead": "" };
    for (const _ of [1, 2])
      for (const [q, found] of Object.entries(searches)) expect((await search({ q }))[0], q).toBe(found);
  });

  test("has a yes that is short of its quorum and a denial, and goes on past a damaged run", async () => {
    const { search, raise, journal, pass, faults } = await decided();
    await pass(10);
    await answer(journal("e"), await raise("e", must({ key: "6", hold: { quorum: 2 } })), yes, { by: "lead" });
    await new Guard({ policy: { drop: "deny" }, journal: journal("f") }).decide({ id: "7", name: "drop", input: {} });
    await pass();
    faults.set("c", DAMAGE);
    expect((await search({}))[0]).toBe("7653210");
  });
});

test("grants are listed oldest first, until they are revoked or run out by the store's clock", async () => {
  const server = { time: 0 };
  const { journal, start } = world({ extra: { now: async () => server.time } });
  const refs = {};
  for (const [name, grant, time] of [
    ["b", "conversation", 2],
    ["a", "1h", 1],
  ]) {
    server.time = time;
    const guard = new Guard({ policy: { search: "SHOULD" }, journal: journal(name), conversation: "chat" });
    refs[name] = (await guard.decide({ id: "1", name: "search", input: {} })).ref;
    await answer(journal(name), refs[name], { value: true, grant }, { by: "lead" });
  }
  const index = await start();
  expect(await index.grants()).toMatchObject([{ run: "a", id: refs.a, by: "lead" }, { run: "b" }]);
  server.time = 61 * MINUTE;
  expect(await index.grants()).toMatchObject([{ run: "b" }]);
  await revoke(index.journal("b"), refs.b);
  await index.refresh("b");
  expect(await index.grants()).toEqual([]);
});

test("a handle is kept while it is in use, and let go among many", async () => {
  const index = await world().start();
  const [used, unused] = [index.journal("used"), index.journal("unused")];
  for (let count = 0; count < 2100; count++) index.journal(`run-${count}`) && index.journal("used");
  expect([index.journal("used") === used, index.journal("unused") === unused]).toEqual([true, false]);
});
