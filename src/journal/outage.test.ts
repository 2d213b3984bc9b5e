import { describe, expect, onTestFinished, test, vi } from "vitest";
import { answer, createHoldpoint, HoldpointError, memoryJournal, pending, run } from "../index.ts";

const ship = { kind: "confirm", id: "ship", question: "Ship?" };
const never = () => new Promise(() => {});

/** A user's store, with the three methods that it needs. While `trouble` has a method's name, that is called instead. */
function troubled(store = memoryJournal()) {
  const trouble = {};
  const method = (name) => (argument) => (trouble[name] ?? store[name])(argument);
  return { store, trouble, journal: { read: method("read"), append: method("append"), lease: method("lease") } };
}
const fail = () => Promise.reject(new Error("down"));

function fakeTime() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return (ms) => vi.advanceTimersByTimeAsync(ms);
}

describe("a store that fails", () => {
  test("ends neither a wait nor the prompt, and the reply that is given meanwhile is kept", async () => {
    const pass = fakeTime();
    const { journal, trouble } = troubled();
    const { promise, resolve } = deferred();
    const host = vi.fn(() => promise);
    const onEvent = vi.fn();
    const result = run((ctx) => ctx.ask(ship), { journal, host, onEvent });
    await pass(100);
    Object.assign(trouble, { read: fail, append: fail });
    await pass(300_000);
    expect(host.mock.calls[0][1].signal.aborted).toBe(false);
    expect(onEvent).toHaveBeenCalledWith({ type: "retrying", attempt: 2, error: expect.any(HoldpointError) });
    resolve({ value: true });
    await pass(30_000);
    Object.assign(trouble, { read: undefined, append: undefined });
    await pass(3000);
    expect(await result).toEqual({ status: "done", value: true });
    expect(vi.getTimerCount()).toBe(0);
  });

  test("for good makes an answer fail in the end", async () => {
    const { journal, trouble } = troubled();
    const [{ ref }] = (await run((ctx) => ctx.ask(ship), { journal })).pending;
    const pass = fakeTime();
    trouble.append = () => Promise.reject(Object.assign(new Error("refused"), { code: "ECONNREFUSED" }));
    const failure = answer(journal, ref, { value: true }).catch((error) => error);
    await pass(65_000);
    expect(await failure).toMatchObject({ code: "storage", transient: true });
  });

  test("to release changes neither a run's result nor its error, and the handle is not left busy", async () => {
    const { journal, store, trouble } = troubled();
    trouble.lease = async () => {
      const lease = await store.lease();
      return lease && { release: vi.fn(lease.release).mockImplementationOnce(fail) };
    };
    const onEvent = vi.fn();
    expect(await run(() => 1, { journal, onEvent })).toEqual({ status: "done", value: 1 });
    expect(onEvent).toHaveBeenCalledWith({ type: "warning", message: expect.stringContaining("not released") });
    await expect(run(() => Promise.reject(new Error("own")), { journal })).rejects.toThrow("own");
  });

  test("does not make a rival's start of a step, at the same instant, look like our own", async () => {
    const { journal, store, trouble } = troubled();
    const work = vi.fn(never);
    const step = (journal) => createHoldpoint({ journal, now: () => 0 }).step("pay", work, { key: "a" });
    trouble.append = async () => {
      trouble.append = undefined;
      void step(store);
      await vi.waitUntil(() => work.mock.calls.length > 0);
      throw new HoldpointError("storage", "The connection was cut.", { transient: true });
    };
    await expect(step(journal)).rejects.toMatchObject({ code: "suspended" });
    expect(work).toHaveBeenCalledOnce();
  });
});

describe("a signal ends", () => {
  test.each(["lease", "read", "append"])("a run whose %s is blocked", async (name) => {
    const pass = fakeTime();
    const { journal, trouble } = troubled();
    trouble[name] = never;
    const controller = new AbortController();
    const result = run((ctx) => ctx.ask(ship), { journal, wait: true, signal: controller.signal });
    await pass(100);
    controller.abort();
    await pass(5000);
    expect(await result).toEqual({ status: "suspended", pending: [] });
  });

  test("a stop whose read is blocked, and the answer is left for the next caller", async () => {
    const pass = fakeTime();
    const { journal, store, trouble } = troubled();
    const { ref } = await createHoldpoint({ journal })
      .ask(ship)
      .catch((error) => error);
    const blocked = deferred();
    let reads = 0;
    trouble.read = async (after) => (reads++ ? blocked.promise.then(() => store.read(after)) : store.read(after));
    const ending = createHoldpoint({ journal, wait: true, signal: AbortSignal.abort() })
      .ask(ship)
      .catch((error) => error);
    await pass(5000);
    expect(await ending).toMatchObject({ code: "suspended", ref });
    await answer(store, ref, { value: true });
    blocked.resolve();
    await pass(100);
    expect(await createHoldpoint({ journal: store }).ask(ship)).toBe(true);
  });
});

test.each([
  ["can watch", (store) => store, 2],
  ["has only three methods", ({ watch, ...store }) => store, 110],
])("400 waits on a store that %s make few reads, and all get their answers", async (_, shape, perSecond) => {
  const pass = fakeTime();
  const stores = Array.from({ length: 400 }, () => memoryJournal());
  let reads = 0;
  const waits = stores.map((store) => {
    const read = (after) => reads++ >= 0 && store.read(after);
    return createHoldpoint({ journal: shape({ ...store, read }), wait: true }).ask(ship);
  });
  await pass(10_000);
  reads = 0;
  await pass(20_000);
  expect(reads / 20).toBeLessThanOrEqual(perSecond);
  for (const store of stores) await answer(store, (await pending(store))[0].ref, { value: true });
  await pass(4000);
  expect(await Promise.all(waits)).toEqual(Array(400).fill(true));
  expect(vi.getTimerCount()).toBe(0);
});

function deferred() {
  let resolve: (value?: unknown) => void;
  const promise = new Promise((give) => (resolve = give));
  return { promise, resolve };
}
