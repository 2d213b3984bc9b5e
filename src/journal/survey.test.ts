import { expect, test } from "vitest";
import { Guard } from "../guard/guard.ts";
import { answer, createHoldpoint, memoryJournal, pending, run } from "../index.ts";
import { checkedRecord } from "./record-shape.ts";
import { survey } from "./survey.ts";
import { tombstone } from "./tombstone.ts";

const ship = { kind: "confirm", id: "ship", question: "Ship it?" };
const isUnused = async (journal) => (await survey(journal)).unusedAnswer;
const raise = (journal, spec) =>
  createHoldpoint({ journal })
    .ask(spec)
    .catch(() => {});

async function answerAll(journal, value) {
  for (const { ref } of await pending(journal)) await answer(journal, ref, { value });
}

test("an answer under run is unused until the workflow goes on", async () => {
  const journal = memoryJournal();
  const workflow = async (ctx) => {
    await ctx.step("build", () => 1);
    await ctx.ask(ship);
    await ctx.step("deploy", () => 2);
  };
  await run(workflow, { journal });
  expect(await survey(journal)).toMatchObject({ openRequest: true, unusedAnswer: false });
  await answerAll(journal, true);
  await createHoldpoint({ journal }).step("unrelated", () => 0);
  expect(await survey(journal)).toMatchObject({ openRequest: false, unusedAnswer: true });
  await run(workflow, { journal });
  expect(await survey(journal)).toMatchObject({ openRequest: false, unusedAnswer: false, unfinishedStep: false });
});

test("an answer with no key is unused until it is delivered", async () => {
  const journal = memoryJournal();
  await raise(journal, ship);
  await answerAll(journal, false);
  await createHoldpoint({ journal }).step("unrelated", () => 0);
  expect(await isUnused(journal)).toBe(true);
  await raise(journal, ship);
  expect(await isUnused(journal)).toBe(false);
});

test("a keyed yes is unused until a step starts for that key", async () => {
  const journal = memoryJournal();
  await raise(journal, { ...ship, key: "v1" });
  await answerAll(journal, true);
  await createHoldpoint({ journal }).step("deploy", () => 0, { key: "v2" });
  expect(await isUnused(journal)).toBe(true);
  await createHoldpoint({ journal }).step("deploy", () => 0, { key: "v1" });
  expect(await isUnused(journal)).toBe(false);
});

test("a default is used by the asker that took it", async () => {
  const journal = memoryJournal();
  await run((ctx) => ctx.ask({ ...ship, default: true }), { journal, defaults: true });
  expect(await survey(journal)).toMatchObject({ records: 2, openRequest: false, unusedAnswer: false });
});

test("an approved call is unused until it runs, and a refused one until the conversation goes on", async () => {
  const journal = memoryJournal();
  const guard = new Guard({ journal, policy: { deploy: "MUST" } });
  const call = (id) => guard.run({ id, name: "deploy", input: { id } }, () => "ok");
  await call("first");
  await answerAll(journal, false);
  expect(await isUnused(journal)).toBe(true);
  await call("second");
  expect(await isUnused(journal)).toBe(false);
  await call("third");
  await answerAll(journal, true);
  await call("third");
  expect(await isUnused(journal)).toBe(true);
  await call("second");
  expect(await isUnused(journal)).toBe(false);
});

test("a step that threw is unfinished until it has been run again", async () => {
  const journal = memoryJournal();
  const step = (work) => createHoldpoint({ journal }).step("deploy", work, { key: "v1" });
  await expect(step(() => Promise.reject(new Error("down")))).rejects.toThrow("down");
  expect(await survey(journal)).toMatchObject({ unfinishedStep: true });
  await expect(step(() => 1)).rejects.toMatchObject({ code: "suspended" });
  await answerAll(journal, "rerun");
  await step(() => 1);
  expect(await survey(journal)).toMatchObject({ unfinishedStep: false, unusedAnswer: false });
});

test("a reader that knows only the records of version 1 refuses a tombstone, and says why", () => {
  expect(() => checkedRecord(tombstone({ at: "2026-01-01T00:00:00Z", records: 3 }, 1), 1)).toThrow("was pruned");
});

test("a request is not open past its deadline, even if nobody was there to record that", async () => {
  const journal = memoryJournal();
  const spec = { kind: "confirm", question: "Go on?", hold: { deadline: "1s" } };
  await run((ctx) => ctx.stop(spec), { journal, now: () => 0 });
  expect([(await survey(journal, 999)).openRequest, (await survey(journal, 1000)).openRequest]).toEqual([true, false]);
});
