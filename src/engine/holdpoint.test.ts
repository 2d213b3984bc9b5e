import { describe, expect, test, vi } from "vitest";
import { scripted, sleep } from "../../tests/support/stops.ts";
import { answer, createHoldpoint, decisions, memoryJournal, pending, render } from "../index.ts";

const review = { type: "validation", title: "Brief", data: { context: "Ready" } };
const go = { kind: "confirm", id: "go", question: "Go?" };

describe("a breakpoint", () => {
  test("gives exactly the selection and its time", async () => {
    const { ctx } = scripted(["c"], { now: () => new Date(0) });
    expect(await ctx.breakpoint(review)).toStrictEqual({
      selected: "C",
      selectedLabel: "Cancel",
      timestamp: "1970-01-01T00:00:00.000Z",
    });
  });

  test("asks for text after ?, and takes even a letter as that text", async () => {
    const { ctx, host } = scripted(["?", "", "b"]);
    expect(await ctx.breakpoint(review)).toMatchObject({ selected: "free", freeText: "b" });
    expect(host.prompts.map(({ input }) => input.control)).toEqual(["select", "text", "text"]);
  });

  test("that is display-only is shown, ignores the reply and gives null", async () => {
    const host = vi.fn(async () => ({ cancel: true }));
    expect(await createHoldpoint({ host }).breakpoint({ type: "info-only", title: "Done", data: {} })).toBeNull();
    expect(host.mock.calls.map(([prompt]) => prompt.expects)).toEqual(["none"]);
  });

  test("that is a decomposition goes on to its second menu", async () => {
    const { ctx } = scripted(["modify", "b"]);
    const outcome = await ctx.breakpoint({ type: "decomposition", title: "Split", data: {} });
    expect(outcome).toMatchObject({
      selected: "B",
      modification: { selected: "B", selectedLabel: expect.stringMatching(/split/i) },
    });
  });

  test("of a custom type can be answered where the type is unknown", async () => {
    const journal = memoryJournal();
    const types = { deploy: { describe: () => [] } };
    const ask = () =>
      createHoldpoint({ journal, types }).breakpoint({ type: "deploy", title: "Deploy", data: { to: "eu" } });
    const { ref } = await ask().catch((error) => error);
    await answer(journal, ref, { text: "c" });
    expect(await ask()).toMatchObject({ selected: "C" });
  });
});

describe("a host", () => {
  test("gets plain data, whose spec can be rendered", async () => {
    const { ctx, host } = scripted(["a"]);
    await ctx.breakpoint(review);
    const [prompt] = host.prompts;
    expect(JSON.parse(JSON.stringify(prompt))).toEqual(prompt);
    expect(render(prompt.spec)).toBe(render(review));
  });

  test("that is unavailable is asked for text", async () => {
    const { ctx, host, events } = scripted([{ unavailable: true }, "a"]);
    await ctx.breakpoint(review);
    expect(host.prompts.map(({ fallback }) => fallback)).toEqual([false, true]);
    expect(events("state").map(({ state }) => state)).toEqual(["render", "await", "fallback", "resolved"]);
  });

  test.each([
    ["throws", [() => Promise.reject(new Error("gone"))], 1],
    ["defers", [{ defer: true, value: true }], 1],
    ["is unavailable in fallback too", [{ unavailable: true }, { unavailable: true }, "y"], 2],
    ["gives ten refused replies", [...Array(10).fill("maybe"), "y"], 10],
  ])("that %s leaves the request pending", async (_, replies, prompts) => {
    const journal = memoryJournal();
    const { ctx, host } = scripted(replies, { journal });
    await expect(ctx.ask(go)).rejects.toMatchObject({ code: "suspended", ref: expect.any(String) });
    expect([host.prompts.length, (await pending(journal)).length]).toEqual([prompts, 1]);
  });

  test("that ignores an abort is not waited for, and its late yes is not taken", async () => {
    const journal = memoryJournal();
    const controller = new AbortController();
    const { ctx } = scripted(
      [
        () =>
          Promise.resolve(controller.abort())
            .then(() => sleep(10))
            .then(() => "y"),
      ],
      { journal },
    );
    await expect(ctx.ask(go, { signal: controller.signal })).rejects.toMatchObject({ code: "suspended" });
    await sleep(30);
    expect(await pending(journal)).toHaveLength(1);
  });

  test("gets stops that are raised at once one after the other", async () => {
    const { ctx, host } = scripted(["what", () => sleep(5).then(() => "y"), "n"]);
    expect(await Promise.all([ctx.ask(go), ctx.ask({ ...go, id: "again" })])).toEqual([true, false]);
    expect(host.prompts.map(({ id }) => id)).toEqual(["go", "go", "again"]);
  });
});

test("a listener that fails changes nothing", async () => {
  for (const onEvent of [() => JSON.parse("{"), () => Promise.reject(new Error("offline"))]) {
    expect(await scripted(["y"], { onEvent }).ctx.ask(go)).toBe(true);
  }
});

describe("outside run", () => {
  const attempt = (journal, spec) =>
    createHoldpoint({ journal })
      .stop(spec)
      .then(
        ({ value }) => value,
        (error) => error.code,
      );
  const answerFirst = async (journal, text) => answer(journal, (await pending(journal))[0].ref, { text });

  test("an answer is delivered once, to one of many callers", async () => {
    const journal = memoryJournal();
    await attempt(journal, go);
    await answerFirst(journal, "y");
    const results = await Promise.all(Array.from({ length: 5 }, () => attempt({ ...journal }, go)));
    expect(results.sort()).toEqual(["suspended", "suspended", "suspended", "suspended", true]);
    expect(await pending(journal)).toHaveLength(1);
  });

  test("a gate that was passed is asked again the next time", async () => {
    const { ctx } = scripted(["y", "n"], { journal: memoryJournal() });
    expect([await ctx.ask(go), await ctx.ask(go)]).toEqual([true, false]);
  });

  test("an answer stands for its key, and for no other key or content", async () => {
    const journal = memoryJournal();
    const spec = { ...go, key: "c0ffee" };
    await attempt(journal, spec);
    await answerFirst(journal, "y");
    const specs = [spec, spec, { ...spec, key: "decade" }, { ...spec, question: "Go now?" }];
    for (const each of specs) expect(await attempt(journal, each)).toBe(each === spec ? true : "suspended");
  });

  test("a stop's first answer is kept until its second is in", async () => {
    const journal = memoryJournal();
    const spec = { tier: "MUST", condition: "x", phrase: "drop", confirm: true };
    for (const text of ["drop", "y"]) {
      expect(await attempt(journal, spec)).toBe("suspended");
      await answerFirst(journal, text);
    }
    expect([await attempt(journal, spec), await attempt(journal, spec)]).toEqual([true, "suspended"]);
    expect((await pending(journal))[0].question).toContain("drop");
  });

  test("a keyed step runs once, and one with no key each time", async () => {
    const journal = memoryJournal();
    let runs = 0;
    const step = (options) => createHoldpoint({ journal }).step("send", () => ++runs, options);
    expect([await step({ key: "k" }), await step({ key: "k" }), await step(), await step()]).toEqual([1, 1, 2, 3]);
  });

  test("going on without a failed step that has no key covers that call alone", async () => {
    const { ctx } = scripted(["skip"], { journal: memoryJournal() });
    await expect(ctx.step("send", () => JSON.parse("{"))).rejects.toThrow(SyntaxError);
    expect(await ctx.step("send", () => 1)).toBeUndefined();
    await expect(ctx.step("send", () => 1)).rejects.toMatchObject({ code: "suspended" });
  });

  test("a keyed step that is raced for runs once, and leaves nothing to answer", async () => {
    const journal = memoryJournal();
    const work = vi.fn(() => sleep(10));
    await Promise.allSettled(
      [1, 2, 3].map(() => createHoldpoint({ journal: { ...journal } }).step("send", work, { key: "k" })),
    );
    expect(work).toHaveBeenCalledOnce();
    expect(await pending(journal)).toEqual([]);
  });
});

describe("answer", () => {
  async function waiting() {
    const journal = memoryJournal();
    const { ref } = await createHoldpoint({ journal })
      .ask(go)
      .catch((error) => error);
    return { journal, ref };
  }

  test("records who, when and why", async () => {
    const { journal, ref } = await waiting();
    await answer(journal, ref, { value: false }, { by: "ops", note: "freeze", now: () => 0 });
    expect(await decisions(journal)).toMatchObject([
      { ref, id: "go", value: false, by: "ops", note: "freeze", timestamp: "1970-01-01T00:00:00.000Z" },
    ]);
  });

  test.each([{ text: "maybe" }, { text: "" }, { value: "yes" }, { default: true }, { defer: true }, undefined])(
    "refuses %j, and leaves the request open",
    async (reply) => {
      const { journal, ref } = await waiting();
      await expect(answer(journal, ref, reply)).rejects.toMatchObject({ code: "refused" });
      expect(await pending(journal)).toMatchObject([{ ref }]);
    },
  );

  test("lets one of two people win, and tells the other who", async () => {
    const { journal, ref } = await waiting();
    const [first, second] = await Promise.allSettled(
      ["ops", "dev"].map((by) => answer({ ...journal }, ref, { value: true }, { by })),
    );
    expect([first.status, second.reason]).toMatchObject([
      "fulfilled",
      { code: "closed", by: "ops", message: expect.stringContaining('by "ops"') },
    ]);
  });

  test("through a host leaves the request open if the person backs out", async () => {
    const { journal, ref } = await waiting();
    await expect(answer(journal, ref, async () => ({ cancel: true }))).rejects.toMatchObject({ code: "cancelled" });
    expect(await pending(journal)).toHaveLength(1);
  });
});
