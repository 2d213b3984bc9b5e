import { expect, test } from "vitest";
import { guarding } from "../../tests/support/guarded.ts";
import { must } from "../../tests/support/memory-runs.ts";
import { answer, createHoldpoint, memoryJournal } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";
import { readEdit } from "./refusals.ts";

test("an edit is refused where nothing can check it, or where its check throws", async () => {
  const throwing = { "~standard": { validate: () => JSON.parse("{") } };
  for (const editing of [undefined, throwing]) expect(await readEdit({}, editing, "en")).toHaveProperty("refusal");
});

test.each([{ grant: "1h" }, { input: {} }])("a yes with %j is refused on a stop that holds no call", async (more) => {
  const journal = memoryJournal();
  const { ref } = await createHoldpoint({ journal })
    .stop(must())
    .catch((error) => error);
  await expect(answer(journal, ref, { value: true, ...more })).rejects.toMatchObject({
    code: "refused",
    ref,
    id: "ship",
  });
});

test("someone who has said yes may still cancel", async () => {
  const { attempt, reply } = guarding({ deploy: { tier: "MUST", hold: { quorum: 2 } } });
  await attempt();
  await reply({ value: true });
  await reply({ cancel: true });
  expect((await attempt()).status).toBe("refused");
});

test("a host is given the hold, so that it can tell whether it must name who answers", async () => {
  const host = scriptedHost([{ value: true, by: "lead" }]);
  await createHoldpoint({ host }).stop(must({ hold: { approvers: ["lead"] } }));
  expect(host.prompts[0].hold).toEqual({ approvers: ["lead"], approvals: [] });
});

test("an edit that does not fit is refused at the host, and never recorded", async () => {
  const host = scriptedHost([{ value: true, input: {} }, { value: false }]);
  const { attempt, journal } = guarding({ deploy: "MUST" }, { host });
  await attempt({}, { editing: { "~standard": { validate: () => ({ issues: [{ message: "Name a target." }] }) } } });
  expect(host.prompts[1].refusal.message).toContain("Name a target.");
  expect((await journal.read(0)).filter(({ type }) => type === "answer")).toMatchObject([{ value: false }]);
});
