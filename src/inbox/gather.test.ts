import { describe, expect, onTestFinished, test } from "vitest";
import { DAMAGE, memoryRuns, must, PRUNED, stoppedClock } from "../../tests/support/memory-runs.ts";
import { answer, pending } from "../index.ts";
import { arrivals } from "./arrivals.ts";
import { gather, holderOf } from "./gather.ts";

function inboxOf(more?) {
  const [place, reports] = [memoryRuns(), []];
  const inbox = { ...place.runs, report: (error) => reports.push(error), ...more };
  return { ...place, inbox, reports, all: () => gather(inbox, pending, ({ since }) => since) };
}

describe("many runs read together", () => {
  test("give their requests oldest first", async () => {
    const { raise, all } = inboxOf();
    for (const [name, time] of Object.entries({ a: 2, b: 1, c: 3 })) await raise(name, must(), () => time);
    expect(await all()).toMatchObject({ items: ["b", "a", "c"].map((name) => ({ run: { name } })), complete: true });
  });

  test("pass over a pruned run, and are not complete without a damaged one", async () => {
    const { raise, all, faults, reports } = inboxOf();
    for (const name of ["a", "b"]) await raise(name);
    faults.set("a", PRUNED);
    expect([await all(), reports]).toMatchObject([{ items: [{ run: { name: "b" } }], complete: true }, []]);
    faults.set("a", DAMAGE);
    expect([await all(), reports]).toMatchObject([{ items: [{ run: { name: "b" } }], complete: false }, [DAMAGE]]);
  });

  test.each([{ many: false }, { only: true }])(
    "throw the fault of the one run that was asked for: %j",
    async (more) => {
      const { raise, all, faults } = inboxOf(more);
      await raise("a");
      faults.set("a", DAMAGE);
      await expect(all()).rejects.toBe(DAMAGE);
    },
  );
});

test("a ref leads to the one run that holds it, and never to a guess", async () => {
  const { raise, inbox, faults, stores } = inboxOf();
  const [, ref] = [await raise("a", must({ id: "other" })), await raise("b")];
  expect((await holderOf(inbox, ref)).name).toBe("b");
  await expect(holderOf(inbox, "ship")).rejects.toMatchObject({ code: "closed" });
  faults.set("b", DAMAGE);
  await expect(holderOf(inbox, ref)).rejects.toMatchObject({ code: "damaged" });
  faults.clear();
  stores.set("copy", stores.get("b"));
  await expect(holderOf(inbox, ref)).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("both b and copy"),
  });
});

describe("someone who watches for requests", () => {
  function watching({ inbox }) {
    const [stop, seen] = [new AbortController(), []];
    const ended = (async () => {
      for await (const { run, item } of arrivals(inbox, stop.signal)) seen.push(`${run.name} ${item.id}`);
    })();
    onTestFinished(() => stop.abort());
    return { seen, stop, ended };
  }

  test("gets each once, those that wait and then those that arrive, until they leave", async () => {
    const [pass, place] = [stoppedClock(), inboxOf()];
    const ref = await place.raise("a");
    const { seen, stop, ended } = watching(place);
    await pass();
    await place.raise("b");
    await pass();
    await answer(place.journal("a"), ref, { value: true });
    await place.raise("a", must({ id: "again" }));
    await pass();
    stop.abort();
    await ended;
    expect([seen, place.listeners.size]).toEqual([["a ship", "b ship", "a again"], 0]);
  });

  test("gets a request again once its damaged run is repaired, and is told of damage but not of pruning", async () => {
    const [pass, place] = [stoppedClock(), inboxOf()];
    await place.raise("a");
    const { seen } = watching(place);
    for (const fault of [undefined, DAMAGE, PRUNED, undefined]) {
      if (fault) place.faults.set("a", fault);
      else place.faults.clear();
      place.tell("a");
      await pass();
    }
    expect([seen, place.reports]).toEqual([["a ship", "a ship"], [DAMAGE]]);
  });

  test("records no expiry", async () => {
    const [pass, place] = [stoppedClock(), inboxOf()];
    await place.raise("a", must({ hold: { deadline: "1s" } }));
    watching(place);
    await pass(2000);
    expect(await place.journal("a").read(1)).toEqual([]);
  });
});
