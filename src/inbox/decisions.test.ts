import { expect, test } from "vitest";
import { guarding } from "../../tests/support/guarded.ts";
import { must } from "../../tests/support/memory-runs.ts";
import { answer, createHoldpoint, decisions, memoryJournal } from "../index.ts";
import { answerText, CSV_HEADER, decisionRow } from "./decision-text.ts";
import { listDecisions } from "./decisions.ts";

const yes = { value: true };

test("the log has each call in the order of its decision, and says whether it ran", async () => {
  const { attempt, journal, work } = guarding({ deploy: "MUST", drop: { tier: "deny", reason: "Keep it." } });
  const refs = {};
  for (const id of ["unused", "failed", "ran"]) refs[id] = (await attempt({ id })).ref;
  await answer(journal, refs.ran, yes);
  await attempt({ id: "denied", name: "drop" });
  for (const id of ["failed", "unused"]) await answer(journal, refs[id], yes);
  await attempt({ id: "ran" });
  work.mockRejectedValue(new Error("It broke."));
  await attempt({ id: "failed" }).catch(() => {});
  const log = await decisions(journal);
  expect(log.map(({ type, ran, failed }) => [type, ran, failed])).toEqual([
    ["answered", true, undefined],
    ["denied", false, undefined],
    ["answered", true, true],
    ["answered", false, undefined],
  ]);
  expect(log[1]).toMatchObject({ ref: "", note: "Keep it.", spec: { call: { tool: "drop" } }, call: { tool: "drop" } });
});

test.each([
  [yes, ["lead", "ops"]],
  [{ value: false }, undefined],
  [{ cancel: true }, undefined],
])("after a first yes, %j is logged with the approvals %j", async (last, approvals) => {
  const journal = memoryJournal();
  const spec = must({ hold: { quorum: 2 }, details: "x".repeat(3000) });
  const { ref } = await createHoldpoint({ journal })
    .stop(spec)
    .catch((error) => error);
  await answer(journal, ref, yes, { by: "lead" });
  await answer(journal, ref, last, { by: "ops" });
  const log = await decisions(journal);
  expect(log.map((each) => each.approvals)).toEqual([undefined, approvals]);
  expect(log[1]).not.toHaveProperty("ran");
  expect(await Promise.all((await listDecisions(journal)).map(({ load }) => load()))).toEqual(log);
});

test.each([
  [{ type: "approval" }, "yes"],
  [{ value: true }, "yes"],
  [{ value: false }, "no"],
  [{}, "(a secret)"],
  [{ value: "A", label: "Approve" }, "Approve"],
  [{ value: { freeText: "Approve" }, label: "Approve" }, '"Approve"'],
  [{ value: "Approve" }, '"Approve"'],
])("the answer of %j reads %s", (decision, text) => expect(answerText(decision)).toBe(text));

test("a row of CSV has each fact under its own heading, and an answer only where there was one", () => {
  const plain = Object.fromEntries(
    "timestamp id key ref by via question note journal run".split(" ").map((name) => [name, `the ${name}`]),
  );
  const cellsOf = (decision) => {
    const cells = decisionRow(decision).trim().replaceAll('"', "").split(",");
    return Object.fromEntries(CSV_HEADER.split(",").flatMap((name, at) => (cells[at] ? [[name, cells[at]]] : [])));
  };
  const call = { tool: "deploy", input: 1, cwd: "/app" };
  const decision = {
    ...plain,
    type: "answered",
    value: true,
    approvals: ["lead"],
    call,
    input: 2,
    grant: "1h",
    ran: true,
  };
  expect(cellsOf(decision)).toEqual({
    ...plain,
    type: "answered",
    answer: "yes",
    approvals: "lead",
    tool: "deploy",
    input: "1",
    cwd: "/app",
    edit: "2",
    grant: "1h",
    ran: "true",
  });
  expect(cellsOf({ type: "approval", granted: "r1", failed: true })).toEqual({
    type: "approval",
    answer: "yes",
    grant: "r1",
    ran: "failed",
  });
  expect(cellsOf({ type: "cancelled" })).toEqual({ type: "cancelled" });
});
