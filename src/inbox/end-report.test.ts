import { describe, expect, test } from "vitest";
import { answer, createHoldpoint, memoryJournal, pending, run } from "../index.ts";

const MUST = { tier: "MUST", id: "a-b", condition: "you agree" };
const SPLIT = { type: "decomposition", title: "Split" };

/** A host that gives these replies in turn, and then repeats the last. A function is called for its reply. */
function hostOf(...replies) {
  const prompts = [];
  const ends = new Set();
  const host = async (prompt, { ended }) => {
    if (prompt.expects === "none") return { defer: true };
    ends.add(ended);
    const reply = replies[prompts.push(prompt) - 1] ?? replies.at(-1);
    return typeof reply === "function" ? reply(prompt) : reply;
  };
  return { host, prompts, ends: () => Promise.all(ends) };
}

describe("a host learns how a request ended", () => {
  test.each([
    [{ value: true }, { state: "answered", value: true, elsewhere: false }],
    [
      { text: "no", note: "Not today." },
      { state: "declined", note: "Not today." },
    ],
    [{ cancel: true }, { state: "cancelled" }],
    [{ defer: true }, { state: "open" }],
    [{ text: "nay" }, { state: "open", refusal: { message: '"nay" is neither yes nor no.' } }],
  ])("after %j", async (reply, end) => {
    const { host, ends } = hostOf(reply);
    await run((ctx) => ctx.stop(MUST), { host, journal: memoryJournal() });
    expect(await ends()).toMatchObject([end]);
  });

  test("when another reply came first", async () => {
    const journal = memoryJournal();
    const { host, ends } = hostOf(async ({ ref }) => {
      await answer(journal, ref, { value: false }, { by: "ops", note: "Frozen." });
      return { value: true };
    });
    await run((ctx) => ctx.stop(MUST), { host, journal });
    expect(await ends()).toEqual([{ state: "declined", elsewhere: true, value: false, by: "ops", note: "Frozen." }]);
  });

  test("from the inbox too", async () => {
    const journal = memoryJournal();
    await run((ctx) => ctx.stop(MUST), { journal });
    const { host, ends } = hostOf({ value: true });
    await answer(journal, (await pending(journal))[0].ref, host);
    expect(await ends()).toMatchObject([{ state: "answered", elsewhere: false }]);
  });

  test("but never a secret", async () => {
    const { host, ends } = hostOf({ value: "s3cret" });
    await createHoldpoint({ host }).ask({ kind: "freeText", question: "Token?", secret: true });
    expect(await ends()).toEqual([{ state: "answered", elsewhere: false }]);
  });
});

describe("going back from a second menu", () => {
  const BACK = { defer: true, back: true };

  test("asks the first again, keeps both choices in the journal, and replays the last", async () => {
    const journal = memoryJournal();
    const { host, prompts } = hostOf({ value: "B" }, BACK, { value: "A" });
    const workflow = (ctx) => ctx.breakpoint(SPLIT);
    const result = await run(workflow, { host, journal, wait: true });
    expect(result.value).toEqual({ selected: "A", selectedLabel: "Validate", timestamp: expect.any(String) });
    expect(prompts.map(({ back }) => back)).toEqual([undefined, true, undefined]);
    const answers = (await journal.read(0)).filter(({ type }) => type === "answer");
    expect(answers.map(({ value }) => value)).toEqual(["B", "A"]);
    expect(await pending(journal)).toEqual([]);
    expect(await run(workflow, { journal })).toEqual(result);
  });

  test("works in a later pass", async () => {
    const journal = memoryJournal();
    const workflow = (ctx) => ctx.breakpoint(SPLIT);
    await run(workflow, { journal, host: hostOf({ value: "B" }, { defer: true }).host });
    const { value } = await run(workflow, { journal, host: hostOf(BACK, { value: "B" }, { value: "C" }).host });
    expect([value.selected, value.modification.selectedLabel]).toEqual(["B", "Rename"]);
  });

  test("gives way to an answer from elsewhere", async () => {
    const journal = memoryJournal();
    const { host } = hostOf({ value: "B" }, async ({ ref }) => {
      await answer(journal, ref, { value: "C" });
      return BACK;
    });
    const { value } = await run((ctx) => ctx.breakpoint(SPLIT), { host, journal });
    expect([value.selected, value.modification.selected]).toEqual(["B", "C"]);
  });

  test("is only a deferral anywhere else", async () => {
    const result = await run((ctx) => ctx.breakpoint(SPLIT), { host: hostOf(BACK).host, journal: memoryJournal() });
    expect(result.status).toBe("suspended");
  });
});
