import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { fakeTerminal } from "../../../tests/support/fake-terminal.ts";
import { KEYS } from "../../../tests/support/pty.ts";
import { Guard } from "../../guard/guard.ts";
import { answer, createHoldpoint, memoryJournal, pending } from "../../index.ts";

const { enter, pageUp, ctrlR } = KEYS;
const should = { tier: "SHOULD", id: "build-soak", action: "Soak" };

async function opened(spec, options = {}) {
  const terminal = fakeTerminal(options);
  return { ...terminal, ...(await terminal.open(spec)) };
}

describe("the settling time", () => {
  test.each([
    [[enter], ["n", enter], false],
    [["n", enter], [enter], false],
    [["y"], ["es", enter], true],
  ])("in line mode, %j too soon and then %j gives %s", async (early, keys, answer) => {
    const { hurry, press, replies, outcome } = await opened(should, { lineMode: true });
    await hurry(...early);
    expect(replies).toEqual([]);
    await press(...keys);
    expect(await outcome).toBe(answer);
  });

  test("in line mode, a second Enter after a refused word does not take the default", async () => {
    const { hurry, press, waitFor, replies } = await opened(should, { lineMode: true });
    await press("nay", enter);
    await waitFor(/neither yes nor no.*\n>$/s);
    expect(await hurry(enter)).toContain("too soon");
    expect(replies).toEqual([{ text: "nay" }]);
  });

  test("a form is not sent by a run of Enters", async () => {
    const fields = [{ name: "replicas", type: "integer", default: 2 }];
    const { hurry, press, outcome } = await opened({ kind: "parameterForm", question: "Deploy", fields });
    expect(await hurry(enter, enter)).toContain("too soon");
    await press(enter);
    expect(await outcome).toEqual({ replicas: 2 });
  });
});

describe("a box taller than the screen", () => {
  const steps = Array.from({ length: 40 }, (_, at) => `step ${at};`);
  const tall = { ...should, details: steps.join("\n") };

  test("says exactly how much is above, and selects nothing", async () => {
    const { screen, text, press, replies } = await opened(tall, { rows: 16 });
    for (const keys of [[], [enter], ["x", KEYS.backspace]]) {
      await press(...keys);
      const above = (await text()).split("\n").length - (await screen()).split("\n").length;
      expect(await screen()).toContain(`↑ ${above} more lines above`);
      expect(await screen()).toContain("○ Yes / ○ No");
    }
    expect(replies).toEqual([]);
  });

  test("can be paged through, and only then has its default", async () => {
    const { press, hurry, text, replies, outcome } = await opened(tall, { rows: 16 });
    expect(await press(pageUp, " ", "q")).toContain("○ Yes / ○ No");
    let read = await press(ctrlR);
    for (let pages = 0; pages < 6; pages++) read += await press(enter);
    for (const step of steps) expect(read).toContain(step);
    expect(await press("q")).toContain("● Yes / ○ No");
    await hurry(enter);
    expect(replies).toEqual([]);
    await press(enter);
    expect(await outcome).toBe(true);
    expect((await text()).split("step 3;")).toHaveLength(2);
  });

  test("has its default once the window is tall enough", async () => {
    const { terminal, output, screen } = await opened(tall, { rows: 16 });
    terminal.resize(60, 70);
    Object.assign(output, { rows: 70 }).emit("resize");
    expect(await screen()).toMatch(/step 0;.*● Yes/s);
    expect(await screen()).not.toContain("above");
  });

  test("takes an answer that the person gives", async () => {
    const { press, outcome } = await opened(tall, { rows: 16 });
    await press("y", enter);
    expect(await outcome).toBe(true);
  });
});

describe("an Enter that was meant for something else", () => {
  test("does not approve the question that follows one which was answered elsewhere", async () => {
    const { host, ready, press, waitFor, screen } = fakeTerminal({ rows: 60 });
    const journal = memoryJournal();
    const ctx = createHoldpoint({ host, journal });
    const first = ctx.should({ id: "build-soak", action: "Soak" });
    await ready();
    await answer(journal, (await pending(journal))[0].ref, { value: true }, { by: "ops" });
    await first;
    await waitFor("It was answered elsewhere, by ops.");

    const second = ctx.should({ id: "build-wipe", action: "Wipe" });
    await waitFor(/◆ {2}Wipe.*Enter confirm/s);
    await press(enter);
    expect(await screen()).toContain("○ Yes / ○ No");
    await press("n", enter);
    expect(await second).toBe(false);

    const third = ctx.should({ id: "build-tag", action: "Tag" });
    await waitFor(/◆ {2}Tag.*● Yes/s);
    await press(enter);
    expect(await third).toBe(true);
  });

  test("does not run the original call after an edit from elsewhere was refused", async () => {
    const { host, ready, press, screen } = fakeTerminal({ rows: 60 });
    const journal = memoryJournal();
    const guard = new Guard({ policy: { wipe: "SHOULD" }, journal });
    const call = { id: "1", name: "wipe", input: { folder: "all" } };
    const editing = v.object({ folder: v.string() });
    const attempt = () => guard.run(call, () => {}, { editing });
    await answer(journal, (await attempt()).ref, { value: true, input: { dir: "cache" } });
    const answered = answer(journal, (await attempt()).ref, host);
    await ready();
    expect(await screen()).toMatch(/○ Yes.*do not fit/s);
    await press("n", enter);
    await answered;
    expect((await attempt()).status).toBe("refused");
  });
});

test("an Enter too many does not approve the next tool call, and a call after a pause has its default", async () => {
  const { host, waitFor, press, pause } = fakeTerminal({ rows: 60 });
  const guard = new Guard({ policy: { "*": "SHOULD" }, journal: memoryJournal() });
  const hold = (name) => guard.run({ id: name, name, input: {} }, () => "ran", { host });

  const [first, second] = [hold("build"), hold("wipe")];
  await waitFor(/◆ {2}Run build.*● Yes/s);
  await press("n", enter);
  await waitFor(/◆ {2}Run wipe.*○ Yes/s);
  await press(enter);
  await press("n", enter);
  expect([(await first).status, (await second).status]).toEqual(["refused", "refused"]);

  pause(5000);
  const third = hold("tag");
  await waitFor(/◆ {2}Run tag.*● Yes/s);
  await press(enter);
  expect((await third).value).toBe("ran");
});
