import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { brainstormOf, fileOf, now, PROGRESS } from "../../tests/support/flow-files.ts";
import { answer, createHoldpoint, memoryJournal, pending, run } from "../index.ts";
import { scriptedHost } from "../testing/scripted-host.ts";
import { finish, orchestrate, orchestrationCheckpoint } from "./index.ts";

const underRun = async (flow, journal) => (await run(flow, { journal, strict: true })).value;
const outsideRun = (flow, journal) =>
  flow(createHoldpoint({ journal, strict: true })).catch((error) => {
    if (error.code !== "suspended") throw error;
  });

describe.each([
  ["under run", underRun],
  ["outside run", outsideRun],
])("%s", (_, pass) => {
  /** Makes two passes before each reply, which is given from elsewhere. Gives the outcome and the ids that were asked. */
  async function converse(flow, journal, replies) {
    const asked = [];
    for (const text of replies) {
      expect(await pass(flow, journal)).toBeUndefined();
      const before = await pending(journal);
      expect(await pass(flow, journal)).toBeUndefined();
      expect(await pending(journal)).toEqual(before);
      asked.push(before.at(-1).id.replace(/^(finish|orchestration)-/, ""));
      await answer(journal, before.at(-1).ref, async ({ view, refusal }) => {
        // A visit's number is in every key, and would mean nothing to a person.
        expect([refusal, JSON.stringify(view)]).toEqual([undefined, expect.not.stringContaining('"label":"Key"')]);
        return { text };
      });
    }
    return [await pass(flow, journal), asked.join(" ")];
  }

  test("the gate goes on across its menus, and asks anew after Save", async () => {
    const [file, journal] = [fileOf(brainstormOf(55)), memoryJournal()];
    const flow = (ctx) => finish(ctx, { file });
    expect(await converse(flow, journal, ["B", "D"])).toMatchObject([{ action: "save" }, "low-ems validation"]);
    expect(await converse(flow, journal, ["B", "A", "C"])).toMatchObject([
      { action: "generate" },
      "low-ems validation open-threads",
    ]);
    expect(file.writes).toHaveLength(1);
  });

  test("an answer does not outlive a change to what was shown", async () => {
    const [file, journal] = [fileOf(brainstormOf(74, "[]")), memoryJournal()];
    const flow = (ctx) => finish(ctx, { file });
    await pass(flow, journal);
    await answer(journal, (await pending(journal))[0].ref, { text: "A" });
    file.text = file.text.replace("three days", "a year");
    expect(await pass(flow, journal)).toBeUndefined();
  });

  test("each key at the checkpoint acts once", async () => {
    const [file, journal] = [fileOf(PROGRESS), memoryJournal()];
    const flow = (ctx) => orchestrationCheckpoint(ctx, { file, now });
    expect(await converse(flow, journal, ["V", "MH", "MH", "SK", "SK", "n", "S"])).toEqual([
      { action: "save", workflow: "c" },
      "menu menu menu menu menu skip menu",
    ]);
    expect(file.writes).toHaveLength(2);
    expect(await converse(flow, journal, ["C"])).toEqual([{ action: "continue", workflow: "c" }, "menu"]);
  });

  test("a recorded skip does not land on another workflow", async () => {
    const [file, journal] = [fileOf(PROGRESS.replace("required: true", "")), memoryJournal()];
    const flow = (ctx) => orchestrationCheckpoint(ctx, { file, now });
    await pass(flow, journal);
    await answer(journal, (await pending(journal))[0].ref, { text: "SK" });
    file.text = file.text.replace("pending # b", "complete");
    expect([await pass(flow, journal), file.writes]).toEqual([undefined, []]);
  });

  test.each([
    ["low", "S", "healthy", "save"],
    ["low", "C", "critical", "save"],
    ["low", "MH", "healthy", undefined],
    [undefined, "S", "healthy", undefined],
  ])("auto mode, asked at %s health, answered %s and resumed at %s, gives %s", async (then, text, since, action) => {
    const [file, journal] = [fileOf(PROGRESS), memoryJournal()];
    const at = (health) => pass((ctx) => orchestrationCheckpoint(ctx, { file, now, mode: "auto", health }), journal);
    await at(then);
    await answer(journal, (await pending(journal))[0].ref, { text });
    expect((await at(since))?.action).toBe(action);
  });

  test("the loop counts a session once, and gives each workflow its own answers and steps", async () => {
    const [file, journal, ran] = [fileOf(PROGRESS), memoryJournal(), []];
    async function workflow({ code }, ctx) {
      await ctx.step("work", () => ran.push(code));
      while (!(await ctx.ask({ kind: "confirm", id: "good", question: "Good?" })));
    }
    const flow = (ctx) => orchestrate(ctx, { file, now, workflow, mode: "manual" });
    expect(await converse(flow, journal, ["n", "y", "R", "y", "S"])).toEqual([
      { action: "save", workflow: "c" },
      "good good menu good menu",
    ]);
    expect(parse(file.text).session_count).toBe(2);
    expect(await converse(flow, journal, ["y", "C", "y"])).toEqual([
      { action: "done", workflow: null },
      "good menu good",
    ]);
    expect([ran.join(""), parse(file.text).session_count]).toEqual(["bbcd", 3]);
  });
});

test("run replays each earlier gate of a brainstorm, though its state has moved on", async () => {
  const [file, journal] = [fileOf(brainstormOf(60, "[]")), memoryJournal()];
  async function brainstorm(ctx) {
    const scores = [];
    for (let round = 1; ; round++) {
      await ctx.step("iterate", () => file.write(brainstormOf(60 + round, "[]")));
      const { action, state } = await finish(ctx, { file });
      scores.push(state.ems.global);
      if (action !== "continue") return scores;
    }
  }
  for (const reply of ["C", "C", "A"]) await run(brainstorm, { journal, host: scriptedHost([reply]) });
  expect(await run(brainstorm, { journal })).toEqual({ status: "done", value: [61, 62, 63] });
  expect((await run((ctx) => finish(ctx, { file, anew: true }), { journal })).status).toBe("suspended");
});

test("gates on two files can share a run", async () => {
  const files = [fileOf(brainstormOf(), "a.yaml"), fileOf(brainstormOf(), "b.yaml")];
  const both = (ctx) => Promise.all(files.map(async (file) => (await finish(ctx, { file })).action));
  const journal = memoryJournal();
  const { pending: open } = await run(both, { journal });
  for (const { ref, key } of open) await answer(journal, ref, { text: key.startsWith("a") ? "C" : "hm" });
  expect((await run(both, { journal })).value).toEqual(["continue", "free"]);
});

test("whichever journal write fails, the loop goes on to the same file, and runs each workflow once", async () => {
  async function playWithFailure(failing) {
    const [file, store, ran] = [fileOf(PROGRESS), memoryJournal(), []];
    const workflow = ({ code }) => void ran.push(code);
    const flow = (ctx) => orchestrate(ctx, { file, now, workflow });
    const host = async ({ input }) => ({
      text: input?.options ? (/: c$/.test(input.options[0].label) ? "SK" : "C") : "y",
    });
    const append = (record) => (record.seq === failing ? Promise.reject(new Error("full")) : store.append(record));
    const journal = { append, read: (after) => store.read(after), lease: () => store.lease() };
    const failed = await run(flow, { host, journal }).then(
      () => false,
      () => true,
    );
    return [failed, (await run(flow, { host, journal: store })).value, ran.join(""), file.text];
  }
  const [, ...whole] = await playWithFailure(0);
  expect(whole.slice(0, 2)).toEqual([{ action: "done", workflow: null }, "bd"]);
  let failing = 1;
  for (let failed = true; failed; failing++) {
    const [broke, ...rest] = await playWithFailure(failing);
    expect(rest).toEqual(whole);
    failed = broke;
  }
  expect(failing).toBeGreaterThan(20);
});
