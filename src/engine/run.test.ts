import { getEventListeners } from "node:events";
import { describe, expect, test, vi } from "vitest";
import { sleep } from "../../tests/support/stops.ts";
import { answer, decisions, memoryJournal, pending, run } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";

const text = (id, more = {}) => ({ kind: "freeText", id, question: `${id}?`, ...more });
const done = (value) => ({ status: "done", value });
const waitingFor = (...ids) => ({ status: "suspended", pending: ids.map((id) => ({ id })) });

/** One journal, and the things that people and runners do to it. */
function world() {
  const journal = memoryJournal();
  return {
    journal,
    pass: (workflow, replies, options = {}) =>
      run(workflow, { journal, host: replies && scriptedHost(replies), ...options }),
    reply: async (reply, index = 0) =>
      answer(journal, (await pending(journal))[index].ref, typeof reply === "string" ? { text: reply } : reply),
  };
}

describe("a replay", () => {
  test("gives 0, false, an empty text and an empty list as answers", async () => {
    const { pass } = world();
    const workflow = async (ctx) => [
      await ctx.ask({ kind: "choice", question: "?", options: [0, 1] }),
      await ctx.ask({ kind: "confirm", question: "?" }),
      await ctx.ask(text("a")),
      await ctx.ask({ kind: "multiChoice", question: "?", options: ["a"] }),
    ];
    const values = [0, false, "", []];
    expect(
      await pass(
        workflow,
        values.map((value) => ({ value })),
      ),
    ).toEqual(done(values));
    expect(await pass(workflow)).toEqual(done(values));
  });

  test("gives the same outcome, and neither shows nor logs anything again", async () => {
    const { pass, journal } = world();
    const workflow = async (ctx) => [
      await ctx.breakpoint({ type: "info-only", title: "Hello", data: {} }),
      await ctx.breakpoint({ type: "validation", title: "Brief", data: {} }),
      await ctx.should({ action: "Run QA" }),
      ctx.skips(),
    ];
    const first = await pass(workflow, ["a", "n"]);
    const { length } = await journal.read(0);
    const host = scriptedHost();
    const types = [];
    expect(await pass(workflow, undefined, { host, now: () => 0, onEvent: ({ type }) => types.push(type) })).toEqual(
      first,
    );
    expect([host.prompts, types.includes("skipped"), await journal.read(length)]).toEqual([[], false, []]);
  });

  test("is not changed by what the workflow did to an answer", async () => {
    const { pass } = world();
    const workflow = async (ctx) => (await ctx.step("list", () => [1, 2])).pop();
    expect([await pass(workflow), await pass(workflow)]).toEqual([done(2), done(2)]);
  });

  test("asks a changed question again, and the old request goes stale", async () => {
    const { pass, journal } = world();
    const remove = (count) => (ctx) => ctx.ask({ kind: "confirm", id: "remove", question: `Delete ${count} files?` });
    await pass(remove(3), ["y"]);
    const [{ ref }] = (await pass(remove(300))).pending;
    expect(await pass(remove(30))).toMatchObject(waitingFor("remove"));
    await expect(answer(journal, ref, { value: true })).rejects.toThrow(/stale/);
    expect(await pending(journal)).toHaveLength(1);
  });

  test("looks past volatile fields, key order and the locale", async () => {
    const { pass } = world();
    const volatile = ["context.at"];
    await pass((ctx) => ctx.ask({ ...text("a"), volatile, context: { at: 1, size: 2 } }), ["x"]);
    expect(
      await pass((ctx) => ctx.ask({ context: { size: 2, at: 9 }, volatile, ...text("a") }), [], { locale: "fr" }),
    ).toEqual(done("x"));
    expect(await pass((ctx) => ctx.ask({ ...text("a"), volatile, context: { at: 1, size: 3 } }))).toMatchObject(
      waitingFor("a"),
    );
  });

  test("keeps each answer with its question when one is added before it", async () => {
    const { pass } = world();
    await pass((ctx) => ctx.ask(text("b")), ["old"]);
    expect(await pass(async (ctx) => [await ctx.ask(text("a")), await ctx.ask(text("b"))], ["new"])).toEqual(
      done(["new", "old"]),
    );
  });

  test("gives each turn of a loop its own answer, and a repeated reply lands on no other", async () => {
    const { pass, journal } = world();
    const workflow = async (ctx) => [await ctx.ask(text("a")), await ctx.ask(text("a"))];
    const [{ ref }] = (await pass(workflow)).pending;
    await answer(journal, ref, { text: "1" });
    await pass(workflow);
    await expect(answer(journal, ref, { text: "1" })).rejects.toMatchObject({ code: "closed" });
    expect(await pass(workflow, ["2"])).toEqual(done(["1", "2"]));
  });

  test("asks again after a cancel, which is recorded", async () => {
    const { pass, journal } = world();
    const workflow = (ctx) => ctx.ask(text("a"));
    expect(await pass(workflow, [{ cancel: true }])).toEqual({ status: "cancelled" });
    expect(await pass(workflow, ["x"])).toEqual(done("x"));
    expect((await decisions(journal)).map(({ type }) => type)).toEqual(["cancelled", "answered"]);
  });
});

test("a display-only box that no host has shown is shown on the next pass, once", async () => {
  const { pass } = world();
  const workflow = (ctx) => ctx.breakpoint({ type: "info-only", title: "Hello", data: {} });
  const host = scriptedHost();
  await pass(workflow);
  await pass(workflow, undefined, { host: () => Promise.reject(new Error("down")) });
  await pass(workflow, undefined, { host });
  await pass(workflow, undefined, { host });
  expect(host.prompts).toHaveLength(1);
});

test("a note past the size limit is refused, and the request stays open", async () => {
  const { pass, journal } = world();
  const [{ ref }] = (await pass((ctx) => ctx.ask(text("a")))).pending;
  const note = "x".repeat(5 * 2 ** 20);
  await expect(answer(journal, ref, { text: "x" }, { note })).rejects.toMatchObject({ code: "limit" });
  expect(await pending(journal)).toHaveLength(1);
});

test("a step's error reaches the caller, whatever its message is", async () => {
  const error = Object.assign(new Error(), { message: ["too short"] });
  await expect(world().pass((ctx) => ctx.step("post", () => Promise.reject(error)))).rejects.toBe(error);
});

test.each([undefined, "release.jsonl"])("%s is not taken for a journal with nothing pending", async (journal) => {
  await expect(pending(journal)).rejects.toThrow(/^journal: .*fileJournal\(path\)/);
});

describe("parallel branches", () => {
  test("share one abort listener and one read, however many wait", async () => {
    const journal = memoryJournal();
    const read = vi.fn(journal.read);
    const controller = new AbortController();
    const { signal } = controller;
    const workflow = (ctx) => Promise.all(Array.from({ length: 50 }, (_, key) => ctx.ask(text("a", { key }))));
    await run(workflow, { journal });
    let waiting = 0;
    const onEvent = ({ type }) => type === "waiting" && waiting++;
    const result = run(workflow, { journal: { ...journal, read }, wait: true, signal, onEvent });
    await vi.waitUntil(() => waiting === 50, { interval: 1, timeout: 10_000 });
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    expect(read.mock.calls.length).toBeLessThan(10);
    controller.abort();
    expect((await result).pending).toHaveLength(50);
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });

  test("each get their own answer, in any order", async () => {
    const { pass, reply } = world();
    const over = (keys) => (ctx) => Promise.all(keys.map((key) => ctx.ask(text("a", { key }))));
    await pass(over(["x", "y"]));
    await reply("for y", 1);
    await reply("for x");
    expect(await pass(over(["y", "x"]))).toEqual(done(["for y", "for x"]));
  });

  test("each get as far as they can, and keep their refs", async () => {
    const { pass, reply } = world();
    const workflow = (ctx) => Promise.all([ctx.ask(text("a")), ctx.ask(text("b")).then(() => ctx.ask(text("c")))]);
    await pass(workflow);
    await reply("x", 1);
    const second = await pass(workflow);
    expect(second).toMatchObject(waitingFor("a", "c"));
    expect(await pass(workflow)).toEqual(second);
  });

  test("cannot hold two identical requests", async () => {
    await expect(world().pass((ctx) => Promise.all([ctx.ask(text("a")), ctx.ask(text("a"))]))).rejects.toThrow(
      /its own key/,
    );
  });

  test("finish a step in flight before the run suspends, and start no other", async () => {
    const { pass, journal } = world();
    const next = vi.fn();
    const workflow = (ctx) =>
      Promise.all([ctx.ask(text("a")), ctx.step("slow", () => sleep(20)).then(() => ctx.step("next", next))]);
    expect(await pass(workflow)).toMatchObject(waitingFor("a"));
    expect((await journal.read(0)).at(-1).type).toBe("step-done");
    expect(next).not.toHaveBeenCalled();
  });

  test("may ask while another branch's step runs", async () => {
    const workflow = (ctx) => Promise.all([ctx.step("slow", () => sleep(30)), sleep(5).then(() => ctx.ask(text("a")))]);
    expect(await world().pass(workflow, ["x"])).toEqual(done([undefined, "x"]));
  });

  test("raise no unhandled rejection for a stop that is awaited late", async () => {
    const workflow = async (ctx) => {
      const later = ctx.ask(text("a"));
      await sleep(20);
      return later;
    };
    expect(await world().pass(workflow)).toMatchObject(waitingFor("a"));
  });
});

describe("the latch", () => {
  test.each([
    ["suspended", []],
    ["blocked", ["n"]],
    ["cancelled", [{ cancel: true }]],
  ])("holds when the workflow catches %s", async (status, replies) => {
    const work = vi.fn();
    const workflow = async (ctx) => {
      await ctx.must({ condition: "you agree" }).catch(() => {});
      await ctx.step("deploy", work).catch(() => {});
      return "carried on";
    };
    expect(await world().pass(workflow, replies)).toMatchObject({ status });
    expect(work).not.toHaveBeenCalled();
  });

  test("ends a workflow that retries for ever", async () => {
    const workflow = async (ctx) => {
      for (;;) await ctx.ask(text("a")).catch(() => {});
    };
    expect(await world().pass(workflow)).toMatchObject(waitingFor("a"));
  });

  test("does not call a run done that gave up waiting for its answer", async () => {
    const workflow = (ctx) => Promise.race([ctx.ask(text("a")), sleep(10)]);
    expect(await world().pass(workflow, [() => new Promise(() => {})])).toMatchObject(waitingFor("a"));
  });

  test.each([1, 2, 3])("stops the workflow when record %i cannot be written", async (seq) => {
    const journal = memoryJournal();
    const full = {
      ...journal,
      append: (record) => (record.seq === seq ? Promise.reject(new Error("disk full")) : journal.append(record)),
    };
    const work = vi.fn();
    const workflow = async (ctx) => {
      await ctx.ask(text("a")).catch(() => {});
      await ctx.step("deploy", work).catch(() => {});
    };
    await expect(run(workflow, { journal: full, host: scriptedHost(["x"]) })).rejects.toMatchObject({
      code: "storage",
    });
    expect(work).not.toHaveBeenCalled();
  });
});

describe("a step", () => {
  test("gives its result as it is read back, the first time too", async () => {
    const { pass } = world();
    const workflow = async (ctx) => [
      await ctx.step("a", () => ({ at: new Date(0), gone: undefined })),
      await ctx.step("b", () => {}),
      await ctx.step("c", () => null),
    ];
    const result = done([{ at: "1970-01-01T00:00:00.000Z" }, undefined, null]);
    expect([await pass(workflow), await pass(workflow)]).toStrictEqual([result, result]);
  });

  test("that threw runs again only when a person says so, each time", async () => {
    const { pass, reply } = world();
    const work = vi
      .fn()
      .mockRejectedValueOnce(new Error("one"))
      .mockRejectedValueOnce(new Error("two"))
      .mockReturnValue("ok");
    const workflow = (ctx) => ctx.step("deploy", work);
    await expect(pass(workflow)).rejects.toThrow("one");
    expect(await pass(workflow, ["stop"])).toMatchObject({ status: "blocked", id: "deploy" });
    await expect(pass(workflow, ["rerun"])).rejects.toThrow("two");
    expect((await pass(workflow, [], { defaults: true })).pending[0].spec.details).toContain("two");
    await reply("a");
    expect([await pass(workflow), await pass(workflow)]).toEqual([done("ok"), done("ok")]);
    expect(work).toHaveBeenCalledTimes(3);
  });

  test("whose input changed may keep its earlier result", async () => {
    const { pass } = world();
    const to = (input) => (ctx) => ctx.step("deploy", () => input, { input });
    await pass(to("v1"));
    expect([await pass(to("v2"), ["skip"]), await pass(to("v2"))]).toEqual([done("v1"), done("v1")]);
    expect(await pass(to("v3"))).toMatchObject(waitingFor("deploy"));
  });

  test("that is repeatable just runs again, unless its result stands", async () => {
    const { pass } = world();
    let runs = 0;
    const to = (input) => (ctx) => ctx.step("build", () => ++runs, { input, repeatable: true });
    expect([await pass(to(1)), await pass(to(1)), await pass(to(2))]).toEqual([done(1), done(1), done(2)]);
  });

  test("cannot hold a stop or a step, however deep or late", async () => {
    const deep = async (levels, call) =>
      levels > 0
        ? await deep(levels - 1, call)
        : await sleep(1)
            .then(() => {})
            .then(call);
    for (const inner of [
      (ctx) => ctx.ask(text("a")),
      (ctx) => deep(20, () => ctx.ask(text("a"))),
      (ctx) => ctx.step("inner", () => 1),
    ]) {
      await expect(world().pass((ctx) => ctx.step("outer", () => inner(ctx)), ["x"])).rejects.toThrow(/inside a step/);
    }
  });
});

describe("a check", () => {
  test("cannot hold a stop, which would leave the run waiting on itself", async () => {
    const workflow = (ctx) => ctx.must({ condition: "it works", check: () => ctx.ask(text("a")) });
    const { pending } = await world().pass(workflow);
    expect(pending).toMatchObject([{ id: "MUST", question: expect.stringContaining("inside a step or a check") }]);
  });

  test("that hangs ends on abort, passes nothing and frees the lease", async () => {
    const { pass, journal } = world();
    const workflow = (ctx) => ctx.must({ condition: "it works", check: () => new Promise(() => {}) });
    expect(await pass(workflow, undefined, { signal: AbortSignal.timeout(10) })).toEqual(waitingFor());
    expect([await journal.read(0), await pass(() => 1)]).toEqual([[], done(1)]);
  });

  const guarded =
    (check, before = () => {}) =>
    async (ctx) => {
      await before(ctx);
      await ctx.must({ id: "tests", condition: "the tests pass", check });
      await ctx.ask(text("a"));
      return ctx.step("merge", () => "merged");
    };

  test("runs again on replay, until a step after it has started", async () => {
    const { pass } = world();
    await pass(guarded(() => true));
    expect(await pass(guarded(() => false))).toMatchObject(waitingFor("tests"));
    expect(
      await pass(
        guarded(() => true),
        ["x"],
      ),
    ).toEqual(done("merged"));
    expect(await pass(guarded(() => false))).toEqual(done("merged"));
  });

  test("is not excused by a step before it", async () => {
    const { pass } = world();
    await pass(guarded(() => true));
    expect(
      await pass(
        guarded(
          () => false,
          (ctx) => ctx.step("edit", () => {}),
        ),
      ),
    ).toMatchObject(waitingFor("tests"));
  });

  test("does not overrule a person who said stop, and runs again the time after", async () => {
    const { pass, reply } = world();
    await pass(guarded(() => false));
    await reply("stop");
    expect(await pass(guarded(() => true))).toMatchObject({ status: "blocked" });
    expect(await pass(guarded(() => true))).toMatchObject(waitingFor("a"));
  });
});

describe("waiting", () => {
  const workflow = (ctx) => ctx.ask(text("a"));

  test("is announced on each pass, and says if it was before", async () => {
    const { pass } = world();
    const seen = [];
    const onEvent = (event) => event.type === "waiting" && seen.push(event);
    const [request] = (await pass(workflow, undefined, { onEvent })).pending;
    await pass(workflow, undefined, { onEvent });
    expect(seen).toEqual([false, true].map((repeat) => ({ type: "waiting", repeat, ...request })));
  });

  test("holds the lease, and ends when an answer arrives from elsewhere", async () => {
    const { pass, reply } = world();
    const waiting = pass(workflow, undefined, { wait: true });
    await sleep(10);
    expect(await pass(workflow)).toEqual({ status: "busy" });
    await reply("morning");
    expect(await waiting).toEqual(done("morning"));
  });

  test("at a host ends with an answer from elsewhere, and the host is told", async () => {
    const { pass, reply } = world();
    const host = vi.fn(() => reply("elsewhere").then(() => new Promise(() => {})));
    expect(await pass(workflow, undefined, { host })).toEqual(done("elsewhere"));
    expect(host.mock.calls[0][1].signal.aborted).toBe(true);
  });

  test("takes the first answer, and tells a person whose own came a moment later", async () => {
    const { pass, reply } = world();
    const host = scriptedHost([() => reply({ text: "first", by: "ops" }).then(() => "second")]);
    expect(await pass(workflow, undefined, { host })).toEqual(done("first"));
    expect(host.prompts[1].view.title).toBe('Your reply was not used. Another came first: "first" (ops)');
  });

  test("ends on abort, with the request pending", async () => {
    expect(await world().pass(workflow, undefined, { wait: true, signal: AbortSignal.timeout(10) })).toMatchObject(
      waitingFor("a"),
    );
  });
});

test.each([
  [{ v: 3, type: "request" }, /format 3/],
  [{ v: 1, type: "blessing" }, /unknown type/],
  [{ v: 1, type: "answer", ref: "r0" }, /not there/],
])("a journal that holds %j is refused with its place", async (record, message) => {
  const { pass, journal } = world();
  await journal.append({ seq: 1, at: "", ...record });
  await expect(pass(() => 1)).rejects.toMatchObject({
    code: "damaged",
    line: 1,
    message: expect.stringMatching(message),
  });
});

test("a run on a journal that was emptied leaves nothing of the old one to answer", async () => {
  let store = memoryJournal();
  const journal = {
    read: (after) => store.read(after),
    append: (record) => store.append(record),
    lease: () => store.lease(),
  };
  await run((ctx) => ctx.ask(text("old")), { journal });
  const [{ ref }] = await pending(journal);
  store = memoryJournal();
  await run((ctx) => ctx.ask(text("new")), { journal });
  expect(await pending(journal)).toMatchObject([{ id: "new" }]);
  await expect(answer(journal, ref, { text: "x" })).rejects.toMatchObject({ code: "closed" });
});
