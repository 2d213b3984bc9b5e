// What the inbox still refuses or gets right when the usual path has not already seen to it.
import { expect, test } from "vitest";
import { guarding } from "../../tests/support/guarded.ts";
import { must, runNow, stoppedClock } from "../../tests/support/memory-runs.ts";
import { answer, createHoldpoint, decisions, memoryJournal, pending } from "../index.ts";
import { Ledger } from "../journal/ledger.ts";
import { stopOf } from "./pending.ts";
import { settleByGrant } from "./settle.ts";

test.each([
  ["a SHOULD in time", "SHOULD", 0, "answered"],
  ["a SHOULD whose deadline has just passed", "SHOULD", 60_000, "open"],
  ["a MUST, though its record offers one", "MUST", 0, "open"],
])("a live grant, tried on %s, leaves it as it should", async (_, name, time, state) => {
  const { attempt, reply, journal } = guarding({ deploy: { tier: "SHOULD", hold: { deadline: "1m" } } });
  const { ref } = await attempt({ id: "2" });
  await attempt();
  await reply({ value: true, grant: "1h" });
  const ledger = await Ledger.open(journal);
  const request = ledger.history.requests.get(ref);
  const { stop, asked } = stopOf(request.record);
  await settleByGrant({ ledger, request, asked, stop: { ...stop, name } }, () => time);
  expect(request.state).toBe(state);
});

test("the log has the whole of an answer that is too long to keep in memory", async () => {
  const [journal, value] = [memoryJournal(), "x".repeat(100_000)];
  await createHoldpoint({ journal, host: async () => ({ value }) }).ask({ kind: "freeText", question: "Why?" });
  expect((await decisions(journal))[0].value).toBe(value);
});

test("a request that its workflow has stopped asking is closed to answers", async () => {
  const journal = memoryJournal();
  const [{ ref }] = (await runNow((ctx) => ctx.stop(must()), { journal })).pending;
  await runNow(() => {}, { journal });
  await expect(answer(journal, ref, { value: true })).rejects.toMatchObject({ code: "closed", ref, id: "ship" });
  expect(await pending(journal)).toEqual([]);
});

test("a wait whose expiry cannot be recorded at first ends once it can", async () => {
  const [pass, store] = [stoppedClock(), memoryJournal()];
  const append = (record) =>
    Date.now() >= 1000 && Date.now() < 1500 ? Promise.reject(new Error("Full.")) : store.append(record);
  const ends = [];
  createHoldpoint({ journal: { ...store, append }, wait: true })
    .stop(must({ hold: { deadline: "1s" } }))
    .catch(({ code }) => ends.push(code));
  await pass(1499);
  expect(ends).toEqual([]);
  await pass(1);
  expect(ends).toEqual(["expired"]);
});
