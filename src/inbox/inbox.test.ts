import { describe, expect, test, vi } from "vitest";
import { answer, createHoldpoint, memoryJournal, pending } from "../index.ts";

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
    const journal = { ...store, read: vi.fn(store.read) };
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
