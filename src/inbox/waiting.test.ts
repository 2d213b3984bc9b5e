import { describe, expect, test, vi } from "vitest";
import { DAMAGE, must, OUTAGE, stoppedClock } from "../../tests/support/memory-runs.ts";
import { answer, createHoldpoint, HoldpointError, memoryJournal, pending, withdraw } from "../index.ts";

const yes = { value: true };
const MINUTE = 60_000;

/** A store whose reads can be made to fail, and stops that wait on it. `end` is how one ended, once it has. */
function world(more = {}) {
  const [pass, store, faults] = [stoppedClock(), memoryJournal(), {}];
  const read = vi.fn((...given) => (faults.read ? Promise.reject(faults.read) : store.read(...given)));
  const journal = { ...store, read, ...more };
  const follow = (promise, wait = {}) => {
    promise.then(
      () => Object.assign(wait, { end: "done" }),
      ({ code }) => Object.assign(wait, { end: code }),
    );
    return pass(5).then(() => wait);
  };
  const waitOn = (spec = must(), options?) => follow(createHoldpoint({ journal, wait: true, ...options }).stop(spec));
  const refOf = async (id = "ship") => (await pending(store)).find((each) => each.id === id).ref;
  return { pass, store, journal, faults, follow, waitOn, refOf };
}

describe("a wait hears of an answer from elsewhere", () => {
  test.each([
    ["that cannot watch", { watch: undefined }, 200],
    ["whose watch fails", { watch: () => JSON.parse("{") }, 200],
    ["whose watch says nothing", { watch: () => () => {} }, 2000],
  ])("at its next look, in a store %s", async (_, more, ms) => {
    const { pass, store, waitOn, refOf } = world(more);
    const wait = await waitOn();
    await answer(store, await refOf(), yes);
    await pass(ms - 1);
    expect(wait.end).toBeUndefined();
    await pass(1);
    expect([wait.end, vi.getTimerCount()]).toEqual(["done", 0]);
  });

  test("at once where the store tells of it, though another wait has ended", async () => {
    const { pass, store, waitOn, refOf } = world();
    const waits = [await waitOn(must({ id: "first" })), await waitOn()];
    for (const id of ["first", "ship"]) await answer(store, await refOf(id), yes).then(() => pass());
    expect(waits).toEqual([{ end: "done" }, { end: "done" }]);
  });

  test("that was given during an outage, which it is told of", async () => {
    const { pass, store, faults, waitOn, refOf } = world({ watch: undefined });
    const onEvent = vi.fn();
    const wait = await waitOn(must(), { onEvent });
    faults.read = new HoldpointError("storage", "It is down.");
    await answer(store, await refOf(), yes);
    await pass(5000);
    const attempts = onEvent.mock.calls.flatMap(([{ type, attempt }]) => (type === "retrying" ? attempt : []));
    expect([wait.end, attempts.slice(0, 2)]).toEqual([undefined, [1, 2]]);
    faults.read = undefined;
    await pass(2000);
    expect(wait.end).toBe("done");
  });

  test("and fails if the journal is damaged meanwhile", async () => {
    const { pass, faults, waitOn } = world();
    const wait = await waitOn();
    faults.read = DAMAGE;
    await pass(2000);
    expect(wait.end).toBe("damaged");
  });
});

describe("a wait ends at its deadline", () => {
  const spec = must({ hold: { deadline: "1m" } });
  const silent = { watch: () => () => {} };

  test.each([-100 * MINUTE, 100 * MINUTE])("by the clock of a store that is %i ms ahead", async (ahead) => {
    const { pass, waitOn } = world({ ...silent, now: async () => Date.now() + ahead });
    const wait = await waitOn(spec);
    await pass(MINUTE - 6);
    expect(wait.end).toBeUndefined();
    await pass(1);
    expect([wait.end, vi.getTimerCount()]).toEqual(["expired", 0]);
  });

  test("soon after a caller's own clock jumps past it", async () => {
    const { pass, waitOn } = world();
    let time = 0;
    const wait = await waitOn(spec, { now: () => time });
    time = MINUTE;
    await pass(250);
    expect(wait.end).toBe("expired");
  });

  test("and leaves no timer if it is answered first", async () => {
    const { pass, store, waitOn, refOf } = world();
    const wait = await waitOn(spec);
    await answer(store, await refOf(), yes).then(() => pass());
    expect([wait.end, vi.getTimerCount()]).toEqual(["done", 0]);
  });

  test("or when its caller gives up, which leaves the request open", async () => {
    const { pass, waitOn, refOf } = world();
    const stop = new AbortController();
    const wait = await waitOn(spec, { signal: stop.signal });
    stop.abort();
    await pass();
    expect([wait.end, await refOf()]).toEqual(["suspended", expect.any(String)]);
  });
});

describe("a person who answers at a host", () => {
  async function prompted(spec = must()) {
    const place = world();
    const { ref } = await createHoldpoint({ journal: place.store })
      .stop(spec)
      .catch((error) => error);
    const [stop, ends] = [new AbortController(), []];
    const open = (reply = new Promise(() => {})) => {
      const host = (_, { ended }) => {
        ended.then((end) => ends.push(end));
        return reply;
      };
      return place.follow(answer(place.journal, ref, host, { by: "lead", signal: stop.signal }));
    };
    return { ...place, ref, stop, ends, open };
  }

  test("is told that their yes was counted, if it is short of the quorum", async () => {
    const { open, ends } = await prompted(must({ hold: { quorum: 2 } }));
    expect([await open(yes), ends]).toEqual([{ end: "done" }, [{ state: "open", counted: true }]]);
  });

  test.each([
    ["is withdrawn", ({ store, ref }) => withdraw(store, ref), "closed", { state: "closed", why: "withdrawn" }],
    ["expires", ({ pass }) => pass(MINUTE), "expired", { state: "closed", why: "expired" }],
    ["is left by a signal", ({ stop }) => stop.abort(), "suspended", { state: "open" }],
  ])("is told if the request %s", async (_, close, code, end) => {
    const place = await prompted(must({ hold: { deadline: "1m" } }));
    const wait = await place.open();
    await close(place);
    await place.pass();
    expect([wait.end, place.ends]).toEqual([code, [end]]);
  });

  test("can give up while the store is down", async () => {
    const { open, faults, stop, pass } = await prompted();
    faults.read = OUTAGE;
    const wait = await open(yes);
    stop.abort();
    await pass(2000);
    expect(wait.end).toMatch(/^(storage|suspended)$/);
  });
});

test("a secret is taken from nowhere but the workflow's own host", async () => {
  const journal = memoryJournal();
  const { ref } = await createHoldpoint({ journal })
    .ask({ kind: "freeText", question: "Key?", secret: true })
    .catch((error) => error);
  for (const reply of [{ value: "a key" }, async () => ({ value: "a key" })])
    await expect(answer(journal, ref, reply)).rejects.toMatchObject({
      code: "refused",
      ref,
      message: expect.stringContaining("secret"),
    });
});
