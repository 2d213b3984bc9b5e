import { describe, expect, test } from "vitest";
import { CALL, guarding } from "../../tests/support/guarded.ts";
import { withdraw } from "../index.ts";

describe("a call that waits as a MUST, and is then a SHOULD that a grant covers", () => {
  async function lowered(meanwhile?) {
    const rule = { now: "SHOULD" };
    const world = guarding({ deploy: () => rule.now });
    await world.attempt({ id: "earlier" });
    await world.reply({ value: true, grant: "conversation" });
    rule.now = { tier: "MUST", hold: { deadline: "1m" } };
    const waiting = await world.attempt();
    await meanwhile?.(world, waiting);
    rule.now = "SHOULD";
    return world;
  }

  test("runs if nobody has replied, and leaves no request open", async () => {
    const { attempt, open } = await lowered();
    expect([(await attempt()).status, await open()]).toEqual(["ran", []]);
  });

  test.each([
    ["a no", ({ reply }) => reply({ value: false, note: "Not today" }), /refused.*Not today/],
    ["a cancel", ({ reply }) => reply({ cancel: true }), /refused/],
    ["an edit", ({ reply }) => reply({ value: true, input: { target: "canary" } }), /the policy changed/],
    ["a withdrawal", ({ journal, now }, { ref }) => withdraw(journal, ref, { now }), /withdrawn/],
    ["its deadline", ({ clock }) => Object.assign(clock, { time: 60_000 }), /expired/],
  ])("does not run after %s, however often it is submitted", async (_, meanwhile, message) => {
    const { attempt, open, work } = await lowered(meanwhile);
    const refused = { status: "refused", message: expect.stringMatching(message) };
    expect([await attempt(), await attempt()]).toMatchObject([refused, refused]);
    expect([await open(), work.mock.calls]).toEqual([[], []]);
  });

  test.each([
    [{ value: true }, { status: "ran" }],
    [
      { value: false, note: "Not today" },
      { status: "refused", note: "Not today" },
    ],
    [{ value: "perhaps" }, { status: "refused", message: expect.stringMatching(/the policy changed/) }],
  ])("heeds %j, when it comes with the framework's own resume", async (sent, result) => {
    let asked: string;
    const { attempt, open } = await lowered((_, { ref }) => (asked = ref));
    const replyTo = (ref) => (ref === asked ? sent : undefined);
    expect([await attempt({}, { replyTo }), await open()]).toMatchObject([result, []]);
  });

  test("a no does not count against other arguments under the same id", async () => {
    const { attempt } = await lowered(({ reply }) => reply({ value: false }));
    expect((await attempt({ input: { target: "canary" } })).status).toBe("ran");
  });
});

test("a call whose terms change is asked about once, on the new terms, even after a yes", async () => {
  const rule = { now: "SHOULD" };
  const { attempt, open, reply } = guarding({ deploy: () => rule.now });
  await attempt();
  await reply({ value: true });
  for (const phrase of ["ship", "ship it"]) {
    rule.now = { tier: "MUST", phrase };
    expect((await attempt()).status).toBe("waiting");
    expect(await open()).toMatchObject([{ spec: { phrase } }]);
  }
});

test("a no stands when the terms change back to those that the call was first held on", async () => {
  const rule = { now: "SHOULD" };
  const { attempt, reply } = guarding({ deploy: () => rule.now });
  await attempt();
  rule.now = "MUST";
  await attempt();
  await reply({ value: false });
  rule.now = "SHOULD";
  expect((await attempt()).status).toBe("refused");
});

test("a call that is edited back to its own arguments is not taken for an outdated one", async () => {
  const { attempt, open, reply, work } = guarding({ deploy: { tier: "MUST", hold: { quorum: 2 } } });
  await attempt();
  for (const given of [{ input: { target: "canary" } }, { input: CALL.input }]) {
    await reply({ value: true, ...given });
    await attempt();
  }
  const waiting = await open();
  expect([(await attempt()).ref, await open()]).toEqual([waiting[0].ref, waiting]);
  await reply({ value: true }, "ops");
  expect([(await attempt()).status, work.mock.calls]).toEqual(["ran", [[CALL.input]]]);
});
