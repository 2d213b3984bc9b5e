import * as fc from "fast-check";
import { expect, test } from "vitest";
import { taskJournal } from "../src/adapters/langgraph/task-journal.ts";
import { Guard } from "../src/guard/guard.ts";
import { answer, decisions, HoldpointError, memoryJournal, pending, run } from "../src/index.ts";
import { scriptedHost } from "../src/testing/index.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { journalOf } from "../tests/support/journals.ts";
import { edited, editsOf } from "./edits.ts";

const call = { id: "call_1", name: "deploy", input: {} };

const workflow = (check, onDeploy) => async (ctx) => {
  await ctx.breakpoint({ type: "info-only", title: "Release", data: {} });
  await ctx.should({ id: "ship-qa", action: "Verify" });
  await ctx.breakpoint({ type: "decomposition", title: "Split", data: {} });
  await ctx.step("build", () => "built", { input: 1 });
  await ctx.must({ id: "ship-tests", condition: "the tests pass", check });
  await ctx.must({ id: "ship-go", key: "v1", condition: "you agree", phrase: "go", confirm: true });
  await ctx.step("deploy", onDeploy);
};

async function recorded(check, ...passes) {
  const journal = memoryJournal();
  const failing = () => Promise.reject(new Error("no route"));
  for (const replies of passes) {
    await run(workflow(check, failing), { journal, host: scriptedHost(replies) }).catch(() => {});
  }
  return journal.read(0);
}

const START = ["n", "b", "a"];
const passing = () => true;
/** In none of these may the deploy go ahead. Between them they hold every type of record. */
const JOURNALS = {
  declined: await recorded(passing, [...START, "go", { text: "n", by: "ops", note: "not today" }]),
  cancelled: await recorded(passing, ["n", "some thoughts", { cancel: true }], []),
  failedCheck: await recorded(() => false, [...START, "retry"]),
  failedDeploy: await recorded(passing, [...START, "go", "y"], ["stop"], []),
  stale: await recorded(
    (
      (results) => () =>
        results.shift()
    )([false, true]),
    START,
    [],
  ),
};

const damaged = fc
  .tuple(fc.constantFrom(...Object.keys(JOURNALS)), editsOf(Object.values(JOURNALS)))
  .map(([name, edits]) => ({ name, records: edited(JOURNALS[name], edits) }));

/** The call's result, or undefined for an error of ours that has one of these codes. */
const unless = (codes, promise) =>
  promise.catch((error) => {
    if (!(error instanceof HoldpointError && codes.includes(error.code))) throw error;
    if (error.code === "damaged") expect(error.line).toBeGreaterThan(0);
  });

test("the journals hold every type of record", () => {
  expect(new Set(Object.values(JOURNALS).flatMap((records) => records.map(({ type }) => type))).size).toBe(10);
});

test("records of any shape are listed with the types that we promise, or refused as damaged", async () => {
  const reached = { listed: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(damaged, async ({ records }) => {
      const open = await unless(["damaged"], pending(journalOf(records)));
      const made = await unless(["damaged"], decisions(journalOf(records)));
      reached[made ? "listed" : "refused"]++;
      for (const each of [...(open ?? []), ...(made ?? [])]) {
        const { ref, id, question, since, timestamp = since, key = "", by = "", note = "", skip = "" } = each;
        const texts = [ref, id, question, timestamp, key, by, note, skip, each.label ?? ""];
        expect(texts.filter((text) => typeof text !== "string")).toEqual([]);
      }
      for (const { ref } of open ?? []) await unless(["refused"], answer(journalOf(records), ref, { text: "n" }));
      await unless(["damaged"], new Guard({ policy: { "*": "MUST" }, journal: journalOf(records) }).decide(call));
      await unless(["damaged"], pending(taskJournal(journalOf(records), "task")));
    }),
  );
  expectReached(reached);
});

test("a run over records of any shape deploys only on a yes that the journal spells out", async () => {
  const reached = { ran: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(damaged, async ({ name, records }) => {
      let deployed = false;
      const steps = workflow(
        () => name !== "failedCheck",
        () => (deployed = true),
      );
      const result = await unless(["damaged"], run(steps, { journal: journalOf(records) }));
      reached[result ? "ran" : "refused"]++;
      if (!deployed) return;
      // Whoever can write the journal can approve, so an edit that makes well-formed answers is not a fault.
      const values = records.filter(({ type }) => type === "answer").map(({ value }) => value);
      expect(values).toEqual(expect.arrayContaining(["go", true]));
    }),
  );
  expectReached(reached);
});
