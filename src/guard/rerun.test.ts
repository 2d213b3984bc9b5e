import { describe, expect, test, vi } from "vitest";
import { CALL, guarding } from "../../tests/support/guarded.ts";

async function approved() {
  const world = guarding({ deploy: "MUST" });
  await world.attempt();
  await world.reply({ value: true });
  return { ...world, decide: () => world.guard.decide(CALL, { askRerun: true }) };
}

test("a call that is submitted while it runs waits for that attempt, and nobody is asked to run it again", async () => {
  const { attempt, work, journal } = await approved();
  const finish = {};
  work.mockImplementation(() => new Promise((resolve) => Object.assign(finish, { resolve })));
  const first = attempt();
  await vi.waitUntil(() => finish.resolve, { timeout: 30_000, interval: 1 });
  const second = attempt();
  await new Promise(setImmediate);
  finish.resolve("done");
  expect([await first, await second]).toEqual(["ran", "replayed"].map((status) => ({ status, value: "done" })));
  expect((await journal.read(0)).filter(({ type }) => type === "request")).toHaveLength(1);
});

describe("a framework that decides before it runs", () => {
  test("starts nothing by asking whether a call would need a second yes", async () => {
    const { decide, attempt } = await approved();
    expect([(await decide()).status, (await attempt()).status]).toEqual(["approved", "ran"]);
  });

  test("pauses for a call that failed, and is refused it if the person stops there", async () => {
    const { guard, decide, attempt, work, reply, open } = await approved();
    work.mockRejectedValueOnce(new Error("It broke."));
    await expect(attempt()).rejects.toThrow("It broke.");
    expect([await guard.decide(CALL), await open()]).toEqual([{ status: "approved" }, []]);
    expect(await decide()).toMatchObject({ status: "waiting", message: guard.asker.words.rerunWaiting("deploy") });
    expect(JSON.stringify((await open())[0].spec)).toContain("staging");
    await reply({ value: "stop" });
    expect(await decide()).toMatchObject({ status: "refused", rerun: true, by: "lead" });
    expect(work).toHaveBeenCalledOnce();
  });
});
