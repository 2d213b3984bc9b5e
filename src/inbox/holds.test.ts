import { describe, expect, onTestFinished, test, vi } from "vitest";
import { journalOf } from "../../tests/support/journals.ts";
import { answer, createHoldpoint, decisions, memoryJournal, pending, render, run, withdraw } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";

const MINUTE = 60_000;
const yes = { value: true };
const must = (hold, more) => ({ tier: "MUST", id: "ship-it", condition: "it is safe", hold, ...more });

/** One journal and one clock. */
function world(journal = memoryJournal()) {
  const clock = { time: 0 };
  const now = () => clock.time;
  const open = () => pending(journal, { now });
  return {
    journal,
    clock,
    open,
    pass: (workflow, options) => run(workflow, { journal, now, ...options }),
    hold: (spec, options) => run((ctx) => ctx.stop(spec).then(({ value }) => value), { journal, now, ...options }),
    reply: async (by, reply = yes, ref?) => answer(journal, ref ?? (await open())[0].ref, reply, { by, now }),
    types: async () => (await journal.read(0)).map(({ type }) => type),
  };
}

describe("a deadline", () => {
  test("lets nobody answer once it has passed, though nothing was running, and is recorded once", async () => {
    const { hold, reply, clock, open, types } = world();
    const [{ ref, expires }] = (await hold(must({ deadline: "30m" }))).pending;
    expect(expires).toBe("1970-01-01T00:30:00.000Z");
    clock.time = 30 * MINUTE;
    expect(await open()).toEqual([]);
    for (const _ of [1, 2]) {
      await expect(reply("lead", yes, ref)).rejects.toMatchObject({ code: "expired" });
      expect(await hold(must({ deadline: "30m" }))).toEqual({ status: "expired", id: "ship-it" });
    }
    clock.time = 0;
    expect((await hold(must({ deadline: "30m" }))).status).toBe("expired");
    expect(await types()).toEqual(["request", "expired"]);
  });

  test("never expires an answer that was in time", async () => {
    const { hold, reply, clock } = world();
    await hold(must({ deadline: "1m" }));
    clock.time = MINUTE - 1;
    await reply("lead");
    clock.time = 99 * MINUTE;
    expect(await hold(must({ deadline: "1m" }))).toEqual({ status: "done", value: true });
  });

  test.each([
    ["a second question", { text: "ship" }],
    ["a cancel", { cancel: true }],
  ])("is not moved by %s", async (_, first) => {
    const { hold, reply, clock } = world();
    const spec = must({ deadline: "10m" }, { phrase: "ship", confirm: true });
    const [before] = (await hold(spec)).pending;
    clock.time = 9 * MINUTE;
    await reply("lead", first);
    const [after] = (await hold(spec)).pending;
    expect([after.ref === before.ref, after.expires]).toEqual([false, before.expires]);
  });

  test("is judged when the reply is written, and the person is told", async () => {
    const { hold, clock } = world();
    const host = scriptedHost([() => Object.assign(clock, { time: MINUTE }) && "y"]);
    expect((await hold(must({ deadline: "1m" }), { host })).status).toBe("expired");
    expect(host.prompts.at(-1).view.title).toBe("Your reply was not used. The deadline had passed.");
  });

  test("goes by the store's clock where it has one", async () => {
    const server = { time: 1000 * MINUTE };
    const { hold, reply } = world({ ...memoryJournal(), now: async () => server.time });
    const [{ ref, expires }] = (await hold(must({ deadline: "1m" }))).pending;
    expect(Date.parse(expires)).toBe(1001 * MINUTE);
    server.time += MINUTE;
    await expect(reply("lead", yes, ref)).rejects.toMatchObject({ code: "expired" });
  });

  test("is judged again if the store was down while a yes was being written", async () => {
    const store = memoryJournal();
    const append = vi.fn(store.append);
    const { hold, reply, clock, types } = world({ ...store, append });
    await hold(must({ deadline: "1m" }));
    append.mockImplementationOnce(async () => {
      clock.time = MINUTE;
      throw Object.assign(new Error("reset"), { code: "ECONNRESET" });
    });
    await expect(reply("lead")).rejects.toMatchObject({ code: "expired" });
    expect(await types()).toEqual(["request", "expired"]);
  });

  test.each([
    ["a wait", { wait: true }],
    ["an open prompt", { host: () => new Promise(() => {}) }],
  ])("ends %s", async (_, options) => {
    const spec = { kind: "confirm", question: "Go?", default: true, hold: { deadline: "1s" } };
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const asking = createHoldpoint({ journal: memoryJournal(), ...options }).ask(spec);
    const ended = asking.catch(({ code }) => code);
    await vi.advanceTimersByTimeAsync(1000);
    expect(await ended).toBe("expired");
  });

  test("is never a default", async () => {
    const spec = { tier: "SHOULD", action: "Test", hold: { deadline: "1969-12-31T00:00:00Z" } };
    expect((await world().hold(spec, { defaults: true })).status).toBe("expired");
  });

  test("latches on a MUST, and may be caught on anything else", async () => {
    const past = { deadline: "1969-12-31T00:00:00Z" };
    const work = vi.fn(() => "escalated");
    const catching = (spec) => async (ctx) => {
      await ctx.stop(spec).catch(() => {});
      return ctx.step("next", work);
    };
    expect(await world().pass(catching(must(past)))).toEqual({ status: "expired", id: "ship-it" });
    expect(work).not.toHaveBeenCalled();
    expect(await world().pass(catching({ tier: "MAY", action: "Go", hold: past }))).toEqual({
      status: "done",
      value: "escalated",
    });
  });

  test("is not undone by a check that passes later", async () => {
    const { pass, clock } = world();
    const gate = (passes) => (ctx) =>
      ctx.must({ condition: "it builds", check: () => passes, hold: { deadline: "1m" } });
    await pass(gate(false));
    clock.time = MINUTE;
    expect((await pass(gate(true))).status).toBe("expired");
  });

  test("with no key outside `run` is told once, and the next call asks anew", async () => {
    const { journal, clock, open } = world();
    const ask = () =>
      createHoldpoint({ journal, now: () => clock.time })
        .stop(must({ deadline: "1m" }))
        .catch(({ code }) => code);
    await ask();
    clock.time = 5 * MINUTE;
    expect([await ask(), await ask()]).toEqual(["expired", "suspended"]);
    expect(await open()).toMatchObject([{ expires: "1970-01-01T00:06:00.000Z" }]);
  });
});

describe("approvers", () => {
  const named = must({ approvers: ["Lead", "author", "@release"], except: ["AUTHOR"] });

  test.each([
    ["someone else", "ops", yes, /not one of its approvers/],
    ["someone else's no", "ops", { value: false }, /not one of its approvers/],
    ["someone else's cancel", "ops", { cancel: true }, /not one of its approvers/],
    ["one who is excepted", "author", yes, /may not answer/],
    ["a group's name", "@release", yes, /not one of its approvers. A group counts only/],
    ["no name", undefined, yes, /named person/],
    ["a pipe", "lead", { value: true, via: "pipe" }, /named person/],
  ])("take no reply from %s", async (_, by, given, message) => {
    const { hold, reply, types } = world();
    await hold(named);
    await expect(reply(by, given)).rejects.toMatchObject({ code: "refused", message: expect.stringMatching(message) });
    expect(await types()).toEqual(["request"]);
  });

  test("are asked again at a host until one of them replies, in any letter case", async () => {
    const host = scriptedHost([
      { ...yes, by: "ops" },
      { ...yes, by: " lead" },
    ]);
    expect(await world().hold(named, { host })).toEqual({ status: "done", value: true });
    expect(host.prompts[1].refusal.message).toMatch('"ops" is not one of');
  });

  test("keep their request when someone else leaves its prompt", async () => {
    const { hold, open } = world();
    expect(await hold(named, { host: scriptedHost([{ cancel: true, by: "ops" }]) })).toEqual({ status: "cancelled" });
    expect(await open()).toHaveLength(1);
  });

  test("take no default", async () => {
    const spec = { tier: "SHOULD", action: "Test", hold: { except: ["author"] } };
    expect((await world().hold(spec, { defaults: true })).status).toBe("suspended");
  });

  test("are part of what is asked, so a yes does not outlive a change to them", async () => {
    const { hold, reply } = world();
    await hold(named);
    await reply("lead");
    expect((await hold(must({ approvers: ["security"] }))).status).toBe("suspended");
  });
});

describe("a quorum", () => {
  test("counts a person once, shows who has approved, and stays open until it is met", async () => {
    const { hold, reply, open, journal } = world();
    const spec = must({ quorum: 2 });
    await hold(spec);
    await reply("Straße");
    await expect(reply("STRASSE")).rejects.toThrow("has already approved");
    expect(await open()).toMatchObject([{ approvals: ["Straße"] }]);
    const host = scriptedHost([{ ...yes, by: "ops" }]);
    expect((await hold(spec, { host })).status).toBe("done");
    expect(JSON.stringify(host.prompts[0].view)).toContain('"label":"Approved by","value":"Straße"');
    expect(await decisions(journal)).toMatchObject([
      { type: "approval" },
      { type: "answered", approvals: ["Straße", "ops"] },
    ]);
    expect(render(spec)).toContain("a yes from 2 different people");
  });

  test.each(["lead", "ops"])("is refused by one no, from %s", async (by) => {
    const { hold, reply } = world();
    await hold(must({ quorum: 3 }));
    await reply("lead");
    await reply(by, { value: false, note: "Not today" });
    expect(await hold(must({ quorum: 3 }))).toEqual({ status: "blocked", id: "ship-it", by, note: "Not today" });
  });

  test("has each person type the phrase, and only those confirm", async () => {
    const { hold, reply } = world();
    const spec = must({ quorum: 2 }, { phrase: "ship", confirm: true });
    await hold(spec);
    await reply("lead", { text: "ship" });
    await expect(reply("ops")).rejects.toThrow("not the phrase");
    await reply("ops", { text: "ship" });
    await hold(spec);
    await expect(reply("qa")).rejects.toThrow("did not type the phrase");
    await reply("ops");
    expect((await hold(spec)).status).toBe("suspended");
    await reply("lead");
    expect((await hold(spec)).status).toBe("done");
  });

  test("makes damage of a record that answers short of it", async () => {
    const { hold, journal } = world();
    const [{ ref }] = (await hold(must({ quorum: 2 }))).pending;
    const forged = { v: 1, seq: 2, at: "", type: "answer", ref, value: true, by: "lead" };
    await expect(pending(journalOf([...(await journal.read(0)), forged]))).rejects.toMatchObject({
      code: "damaged",
      line: 2,
    });
  });
});

test("a withdrawal cancels whoever waits, is logged, and leaves nothing to answer", async () => {
  const journal = memoryJournal();
  const waiting = createHoldpoint({ journal, wait: true })
    .stop(must({ approvers: ["lead"] }))
    .catch((error) => error);
  const [{ ref }] = await vi.waitUntil(async () => (await pending(journal)).length > 0 && pending(journal), {
    timeout: 30_000,
    interval: 1,
  });
  await withdraw(journal, ref, { by: "author", note: "Superseded" });
  expect(await waiting).toMatchObject({ code: "cancelled", by: "author", note: "Superseded" });
  await expect(answer(journal, ref, yes, { by: "lead" })).rejects.toThrow('already withdrawn by "author"');
  await expect(withdraw(journal, ref)).rejects.toMatchObject({ code: "closed" });
  expect(await decisions(journal)).toMatchObject([{ type: "withdrawn", by: "author" }]);
});
