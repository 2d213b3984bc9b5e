import { describe, expect, test } from "vitest";
import { CALL, guarding } from "../../tests/support/guarded.ts";
import { release } from "./released.ts";

describe("a paused call that the policy has stopped holding", () => {
  async function paused(deploy = { tier: "MUST", hold: { deadline: "1m" } }) {
    const world = guarding({ deploy });
    await world.attempt();
    return { ...world, released: (call = CALL) => release(world.guard.asker, call) };
  }

  test("goes on, and nobody is asked about it any more", async () => {
    const { released, open } = await paused();
    expect([await released({ ...CALL, id: "2" }), (await open()).length]).toEqual([undefined, 1]);
    expect([await released(), await open()]).toEqual([{ status: "free" }, []]);
  });

  test.each([
    [{ value: true }, "free"],
    [{ value: false }, "refused"],
    [{ cancel: true }, "refused"],
    [{ value: true, input: { target: "canary" } }, "refused"],
  ])("after the reply %j is %s", async (given, status) => {
    const { released, reply } = await paused();
    await reply(given);
    expect((await released()).status).toBe(status);
  });

  test("stays refused if a person stopped at its check", async () => {
    const { released, reply } = await paused({ tier: "MUST", check: () => false });
    await reply({ value: "stop" });
    expect(await released()).toMatchObject({ status: "refused", by: "lead" });
  });

  test("stays refused if it has expired", async () => {
    const { released, clock, attempt } = await paused();
    clock.time = 60_000;
    await attempt();
    expect(await released()).toMatchObject({ status: "refused", expired: true });
  });

  test("is refused once its deadline has passed, though nothing has recorded that", async () => {
    const { released, clock } = await paused();
    clock.time = 60_000;
    expect(await released()).toMatchObject({ status: "refused", expired: true });
  });

  test("does not run a second time", async () => {
    const { released, reply, attempt } = await paused();
    await reply({ value: true });
    await attempt();
    expect((await released()).status).toBe("refused");
  });
});
