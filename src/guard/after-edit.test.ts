import { expect, test, vi } from "vitest";
import { CALL, guarding } from "../../tests/support/guarded.ts";

const yes = { value: true };
const edit = { value: true, input: { target: "production" } };

/** The call has been raised under one rule, and edited into one that has another. */
async function edited(usual, other) {
  const world = guarding({ deploy: ({ target }) => (target === "staging" ? usual : other) });
  await world.attempt();
  await world.reply(edit);
  return { ...world, status: async () => (await world.attempt()).status };
}

test("an edit of a call with a check and a quorum still needs the quorum", async () => {
  const rule = { tier: "MUST", check: () => true, confirm: true, hold: { quorum: 2 } };
  const { status, reply } = await edited(rule, rule);
  expect(await status()).toBe("waiting");
  await reply(yes, "ops");
  expect(await status()).toBe("ran");
});

test.each([
  ["its own rule's", { tier: "MUST" }, { tier: "MUST", check: () => false }],
  ["the earlier rule's", { tier: "MUST", check: ({ input }) => input.target === "staging" }, false],
  ["its own rule's, and not the earlier", { tier: "MUST", check: () => true }, { tier: "MUST", check: () => false }],
])("an edit does not run while a check fails: %s", async (_, usual, other) => {
  const { status } = await edited(usual, other);
  expect(await status()).toBe("waiting");
});

test("an edit that owes a quorum and has a stricter rule ends at a no from that quorum", async () => {
  const { status, reply, open } = await edited({ tier: "MUST", hold: { quorum: 2 } }, { tier: "MUST", phrase: "ship" });
  expect(await status()).toBe("waiting");
  await reply({ value: false }, "ops");
  expect([await status(), await open()]).toEqual(["refused", []]);
});

test("an edit that the tool's schema refuses when it is read again does not run", async () => {
  const { attempt, reply, work } = guarding({ deploy: "MUST" });
  await attempt();
  await reply(edit);
  const validate = vi.fn((value) => (validate.mock.calls.length === 1 ? { value } : { issues: [{ message: "No." }] }));
  expect((await attempt({}, { editing: { "~standard": { validate } } })).status).toBe("refused");
  expect(work).not.toHaveBeenCalled();
});

test("a framework that runs the tool itself is given the edit, and is told of it again later", async () => {
  const { guard, attempt } = await edited("MUST", "MUST");
  const decide = () => guard.decide(CALL, { editing: true });
  const told = expect.stringContaining('{"target":"production"}');
  expect([await decide(), await guard.pastEdit(CALL)]).toEqual([
    { status: "approved", edit: { input: edit.input, told } },
    undefined,
  ]);
  await attempt();
  expect([await decide(), await guard.pastEdit(CALL)]).toEqual([{ status: "spent" }, told]);
  expect(await guard.pastEdit({ ...CALL, id: "2" })).toBeUndefined();
});

test("an edit with a stricter rule that owes no quorum is asked about once, under that rule", async () => {
  const { status, reply } = await edited({ tier: "MUST", hold: { quorum: 2 } }, { tier: "MUST", hold: { quorum: 3 } });
  expect(await status()).toBe("waiting");
  for (const by of ["lead", "ops", "qa"]) await reply(yes, by);
  expect(await status()).toBe("ran");
});
