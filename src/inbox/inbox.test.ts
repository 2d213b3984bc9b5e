import { describe, expect, test, vi } from "vitest";
import { sleep } from "../../tests/support/stops.ts";
import { answer, createHoldpoint, memoryJournal, pending, run } from "../index.ts";

const go = { kind: "confirm", id: "go", question: "Go?" };
const never = () => new Promise(() => {});

async function leftPending(journal, spec = go) {
  const { ref } = await createHoldpoint({ journal })
    .stop(spec)
    .catch((error) => error);
  return ref;
}

describe("a prompt that `answer` has put to a host", () => {
  test.each([
    ["answered", { value: false }],
    ["cancelled", { cancel: true }],
  ])("ends when the request is %s elsewhere, and says by whom", async (state, reply) => {
    const journal = memoryJournal();
    const ref = await leftPending(journal);
    const host = vi.fn(() => answer({ ...journal }, ref, reply, { by: "ops" }).then(never));
    await expect(answer(journal, ref, host)).rejects.toMatchObject({
      code: "closed",
      by: "ops",
      message: expect.stringContaining(`already ${state} by "ops"`),
    });
    expect(host.mock.calls[0][1].signal.aborted).toBe(true);
  });
});

test("stops that wait on one journal share one timer and one read, whenever each began", async () => {
  vi.useFakeTimers();
  try {
    const store = memoryJournal();
    const journal = { ...store, read: vi.fn(store.read), watch: undefined };
    const waits = [];
    for (let key = 0; key < 100; key++) {
      waits.push(createHoldpoint({ journal, wait: true }).ask({ ...go, key }));
      await vi.advanceTimersByTimeAsync(2);
    }
    journal.read.mockClear();
    await vi.advanceTimersByTimeAsync(1000);
    expect([vi.getTimerCount(), journal.read.mock.calls.length]).toEqual([1, 5]);

    for (const { ref } of await pending(store)) await answer(store, ref, { value: true });
    await vi.advanceTimersByTimeAsync(200);
    expect(await Promise.all(waits)).toEqual(Array(100).fill(true));
    expect(vi.getTimerCount()).toBe(0);
  } finally {
    vi.useRealTimers();
  }
});

describe("a new request with the id and key of an open one", () => {
  const remove = (count, more) => ({
    kind: "confirm",
    id: "tidy",
    key: "nightly",
    question: `Delete ${count}?`,
    ...more,
  });
  const questions = async (journal) => (await pending(journal)).map(({ question }) => question);

  test("replaces it, so that nobody can approve the outdated one", async () => {
    const journal = memoryJournal();
    const old = await leftPending(journal, remove(3));
    await leftPending(journal, remove(300));
    expect(await questions(journal)).toEqual(["Delete 300?"]);
    await expect(answer(journal, old, { value: true })).rejects.toThrow(/a newer request .* replaced it/);
  });

  test.each([
    ["for the journal", { wait: true }],
    ["at a host", { host: never }],
  ])("tells whoever waits %s, who does not raise it again", async (_, options) => {
    const journal = memoryJournal();
    const old = await leftPending(journal, remove(3));
    const waiting = createHoldpoint({ journal: { ...journal }, ...options }).ask(remove(3));
    await sleep(10);
    await leftPending(journal, remove(300));
    await expect(waiting).rejects.toMatchObject({
      code: "closed",
      ref: old,
      message: expect.stringContaining("replaced by a newer request"),
    });
    expect(await questions(journal)).toEqual(["Delete 300?"]);
  });

  test("ends an older stop that is between two of its questions", async () => {
    const journal = memoryJournal();
    const must = (condition) => ({ tier: "MUST", id: "tidy", key: "nightly", condition, requires: ["check"] });
    const results = [() => false, () => leftPending(journal, remove(300)).then(() => false)];
    const ctx = createHoldpoint({ journal, host: async () => ({ value: "retry" }) });
    const check = () => results.shift()();
    await expect(ctx.stop(must("3 files are backed up"), { check })).rejects.toMatchObject({ code: "closed" });
    expect(await questions(journal)).toEqual(["Delete 300?"]);
  });

  test("leaves exactly one open when several race", async () => {
    const journal = memoryJournal();
    await Promise.all([1, 2, 3, 4].map((count) => leftPending({ ...journal }, remove(count))));
    expect(await questions(journal)).toHaveLength(1);
  });

  test.each([
    ["no id", { id: undefined }, { id: undefined }],
    ["no key", { key: undefined }, { key: undefined }],
    ["another key", {}, { key: "weekly" }],
    ["another id", {}, { id: "purge" }],
  ])("replaces nothing with %s", async (_, first, second) => {
    const journal = memoryJournal();
    await leftPending(journal, remove(3, first));
    await leftPending(journal, remove(300, second));
    expect(await questions(journal)).toEqual(["Delete 3?", "Delete 300?"]);
  });

  test("replaces nothing under `run`, nor a run's request from outside it", async () => {
    const journal = memoryJournal();
    await run((ctx) => Promise.all([ctx.ask(remove(3)), ctx.ask(remove(30))]), { journal });
    await leftPending(journal, remove(300));
    expect(await questions(journal)).toEqual(["Delete 3?", "Delete 30?", "Delete 300?"]);
  });
});
