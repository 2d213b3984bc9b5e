import { describe, expect, test } from "vitest";
import { CALL, guarding } from "../../tests/support/guarded.ts";
import { grants, memoryJournal, revoke } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";

const yes = { value: true };
const HOUR = 3_600_000;

describe("an approval says that no person gave it", () => {
  const onCheck = (...results) => ({ tier: "MUST", requires: ["check"], check: () => results.shift() ?? true });

  test.each([
    ["a default", "SHOULD", { defaults: true }, true],
    ["a check", onCheck(), {}, true],
    ["a check that a person only retried", onCheck(false), { host: scriptedHost([{ value: "retry" }]) }, true],
    ["a yes", "MUST", { host: scriptedHost([yes]) }, undefined],
    [
      "a yes after a retry",
      { ...onCheck(false), requires: ["check", "confirm"] },
      { host: scriptedHost([{ value: "retry" }, yes]) },
      undefined,
    ],
  ])("only if none did: %s", async (_, deploy, options, unasked) => {
    expect(await guarding({ deploy }, options).guard.decide(CALL)).toEqual({ status: "approved", unasked });
  });
});

test("a call stays open when someone who may not answer it leaves its prompt", async () => {
  const host = scriptedHost([{ cancel: true, by: "guest" }]);
  const { attempt, open } = guarding({ deploy: { tier: "MUST", hold: { approvers: ["lead"] } } }, { host });
  expect(await attempt()).toMatchObject({ status: "waiting", ref: (await open())[0].ref });
});

test("the model is told that a person backed out, and not that the request was withdrawn", async () => {
  const { attempt, reply, guard } = guarding({ deploy: "MUST" });
  await attempt();
  await reply({ cancel: true });
  expect(await attempt()).toEqual({ status: "refused", message: guard.asker.words.refused("deploy"), by: "lead" });
});

describe("a call that failed", () => {
  async function failed(hold?) {
    const world = guarding({ deploy: { tier: "MUST", hold } });
    await world.attempt();
    await world.reply(yes);
    world.work.mockRejectedValueOnce(new Error("It broke."));
    await expect(world.attempt()).rejects.toThrow("It broke.");
    return world;
  }

  test.each([{ value: false }, { cancel: true }])(
    "is refused if the person answers %j to running it again",
    async (no) => {
      const { attempt, work } = await failed();
      const host = async ({ input }) => (no.cancel ? no : { value: input.options?.at(-1).value ?? false });
      expect((await attempt({}, { host })).status).toBe("refused");
      expect(work).toHaveBeenCalledOnce();
    },
  );

  test("is not asked about again once the policy denies it", async () => {
    const { journal, open } = await failed();
    expect([(await guarding({ deploy: "deny" }, { journal }).attempt()).status, await open()]).toEqual(["refused", []]);
  });
});

describe("a grant", () => {
  async function granted(options?, call?) {
    const world = guarding({ "*": "SHOULD" }, options);
    await world.attempt(call);
    await world.reply({ value: true, grant: "1h" });
    return world;
  }

  test("runs out by the store's clock, even between a call's approval and its start", async () => {
    const server = { time: 0 };
    const { guard, attempt } = await granted({ journal: { ...memoryJournal(), now: async () => server.time } });
    expect((await guard.decide({ ...CALL, id: "2" })).status).toBe("approved");
    server.time = HOUR;
    expect((await attempt({ id: "2" })).status).toBe("waiting");
  });

  test.each([
    ["is revoked", async ({ journal, now }) => revoke(journal, (await grants(journal, { now }))[0].id, { now })],
    ["runs out by the store's clock", (_, server) => Object.assign(server, { time: HOUR })],
  ])("that %s as the call is about to start has the person asked", async (_, end) => {
    const [store, server] = [memoryJournal(), { time: 0 }];
    let ended = false;
    async function append(record) {
      if (record.type !== "step-started" || ended) return store.append(record);
      ended = true;
      await end({ journal: { ...store, now: async () => server.time }, now: world.now }, server);
      throw Object.assign(new Error("reset"), { code: "ECONNRESET" });
    }
    const world = await granted({ journal: { ...store, append, now: async () => server.time } });
    expect(await world.attempt({ id: "2" })).toMatchObject({
      status: "waiting",
      ref: expect.any(String),
      prompt: { call: { tool: "deploy" } },
    });
    expect(world.work).not.toHaveBeenCalled();
  });

  test("goes by the call's own conversation where the guard has none", async () => {
    const { attempt } = await granted({ conversation: undefined }, { conversation: "one" });
    expect((await attempt({ id: "2", conversation: "two" })).status).toBe("waiting");
    expect((await attempt({ id: "3", conversation: "one" })).status).toBe("ran");
  });
});

test("a call with a blank id is refused, since a yes could not be tied to it", async () => {
  for (const id of [" ", undefined])
    await expect(guarding({ deploy: "MUST" }).attempt({ id })).rejects.toMatchObject({ code: "invalid" });
});
