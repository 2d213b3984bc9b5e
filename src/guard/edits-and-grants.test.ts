import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";
import { guarding } from "../../tests/support/guarded.ts";
import { decisions, grants, render, revoke } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";
import { Guard } from "./guard.ts";

const HOUR = 3_600_000;
const yes = { value: true };
const edit = (target, reply = yes) => ({ ...reply, input: { target } });

describe("an edit", () => {
  test("runs once in the call's place, and both the model and the journal are told", async () => {
    const { attempt, reply, work, journal } = guarding({ deploy: "MUST" });
    await attempt();
    await reply(edit("canary"));
    const edited = 'The person edited this call to deploy. It ran with these arguments: {"target":"canary"}';
    expect(await attempt()).toEqual({ status: "ran", value: { target: "canary" }, edited });
    expect(await attempt()).toEqual({ status: "replayed", value: { target: "canary" }, edited });
    expect((await attempt({ input: { target: "canary" } })).status).toBe("replayed");
    expect(work).toHaveBeenCalledOnce();
    expect(await decisions(journal)).toMatchObject([
      { call: { tool: "deploy", input: { target: "staging" } }, input: { target: "canary" }, ran: true },
    ]);
  });

  test("that does not fit the tool's schema is asked again, with the reason", async () => {
    const editing = v.object({ target: v.picklist(["staging", "canary"]) });
    const { attempt, reply, work } = guarding({ deploy: "MUST" });
    await attempt({}, { editing });
    await reply(edit("mars"));
    const host = scriptedHost([edit("venus"), edit("canary")]);
    await attempt({}, { editing, host });
    expect(
      host.prompts.map(({ refusal }) => /do not fit the tool. target: .*"(\w+)"$/.exec(refusal.message)[1]),
    ).toEqual(["mars", "venus"]);
    expect(work.mock.calls.map(([input]) => input)).toEqual([{ target: "canary" }]);
  });

  test.each([
    ["where it is not offered", {}, edit("canary"), /cannot be edited/],
    ["with a no", { editing: true }, edit("canary", { value: false }), /Only a yes/],
    ["with a grant", { editing: true }, { ...edit("canary"), grant: "1h" }, /cannot carry a grant/],
    ["that is not an object", { editing: true }, { ...yes, input: "canary" }, /must be a JSON object/],
    ["that is null", { editing: true }, { ...yes, input: null }, /must be a JSON object/],
  ])("%s is refused", async (_, options, given, message) => {
    const { attempt, reply, open } = guarding({ deploy: "SHOULD" });
    await attempt({}, options);
    await expect(reply(given)).rejects.toThrow(message);
    expect(await open()).toHaveLength(1);
  });

  test("is no yes to the old arguments for a caller that cannot run it", async () => {
    const { attempt, reply, work } = guarding({ deploy: "MUST" });
    await attempt();
    await reply(edit("canary"));
    expect((await attempt({}, {})).status).toBe("waiting");
    expect(work).not.toHaveBeenCalled();
  });

  test.each([
    ["a higher tier", "SHOULD", "MUST"],
    ["a phrase", "MUST", { tier: "MUST", phrase: "go" }],
    ["approvers", "SHOULD", { tier: "SHOULD", hold: { approvers: ["lead"] } }],
    ["an exception", "MUST", { tier: "MUST", hold: { except: ["ops"] } }],
    ["a quorum", "MUST", { tier: "MUST", hold: { quorum: 2 } }],
  ])("whose rule adds %s raises a new request", async (_, usual, strict) => {
    const { attempt, reply, work, open } = guarding({
      deploy: ({ target }) => (target === "production" ? strict : usual),
    });
    await attempt();
    await reply(edit("production"));
    expect((await attempt()).status).toBe("waiting");
    const [request, ...others] = await open();
    expect([request.call.input, request.approvals ?? [], others, work.mock.calls]).toEqual([
      { target: "production" },
      [],
      [],
      [],
    ]);
  });

  test("back to the first arguments runs those, once", async () => {
    const { attempt, reply, work } = guarding({
      deploy: ({ target }) => (target === "production" ? "MUST" : "SHOULD"),
    });
    for (const target of ["production", "staging"]) {
      await attempt();
      await reply(edit(target));
    }
    expect([(await attempt()).status, (await attempt()).status]).toEqual(["ran", "replayed"]);
    expect(work.mock.calls.map(([input]) => input)).toEqual([{ target: "staging" }]);
  });

  test("restarts a quorum with the editor alone, under the first deadline, even if the policy frees the new call", async () => {
    const rule = { tier: "MUST", hold: { quorum: 2, deadline: "1h" } };
    const { attempt, reply, work, open, clock } = guarding({ deploy: ({ target }) => target === "staging" && rule });
    await attempt();
    await reply(yes, "lead");
    await reply(edit("canary"), "ops");
    clock.time = HOUR / 2;
    await attempt();
    expect(await open()).toMatchObject([
      { call: { input: { target: "canary" } }, approvals: ["ops"], expires: "1970-01-01T01:00:00.000Z" },
    ]);
    expect(work).not.toHaveBeenCalled();
    await reply(yes, "lead");
    expect((await attempt()).value).toEqual({ target: "canary" });
  });

  test("is shown to the rest of a quorum in its own words, and not in those of the call before it", async () => {
    const { attempt, reply } = guarding({
      deploy: ({ target }) =>
        target !== "laptop" && {
          tier: "MUST",
          title: `Deploy to ${target}`,
          view: () => [{ block: "code", text: `ship ${target}` }],
          hold: { quorum: 2 },
        },
    });
    await attempt();
    await reply(edit("canary"));
    expect(render((await attempt()).prompt.spec)).toMatch(/Deploy to canary[\s\S]*ship canary/);
    await reply(edit("laptop"));
    expect(render((await attempt()).prompt.spec)).not.toMatch(/staging|canary/);
  });

  test("still needs its quorum where its own rule is stricter in some other way", async () => {
    const { attempt, reply, work, open } = guarding({
      deploy: ({ target }) =>
        target === "staging"
          ? { tier: "MUST", hold: { quorum: 2 } }
          : { tier: "SHOULD", hold: { approvers: ["lead"] } },
    });
    await attempt();
    await reply(edit("canary"), "lead");
    await attempt();
    await expect(reply(yes, "lead")).rejects.toThrow(/already/);
    await reply(yes, "ops");
    await attempt();
    expect(await open()).toMatchObject([{ spec: { tier: "SHOULD" }, call: { input: { target: "canary" } } }]);
    expect(work).not.toHaveBeenCalled();
    await reply(yes, "lead");
    expect((await attempt()).value).toEqual({ target: "canary" });
  });

  test("that changes nothing is a plain yes, which counts once", async () => {
    let asked = 0;
    const host = async () => (++asked < 100 ? { ...edit("staging"), by: "lead" } : { defer: true });
    const { attempt, reply } = guarding({ deploy: { tier: "MUST", hold: { quorum: 2 } } }, { host });
    expect((await attempt()).status).toBe("waiting");
    expect(asked).toBeLessThan(20);
    await expect(reply(edit("staging"))).rejects.toThrow(/already/);
  });

  test("after a phrase that was typed for the old arguments has it typed again", async () => {
    const host = scriptedHost([edit("canary", { text: "go" }), "go", edit("canary"), "go", "y"]);
    const { attempt } = guarding({ deploy: { tier: "MUST", phrase: "go", confirm: true } }, { host });
    expect((await attempt()).value).toEqual({ target: "canary" });
    expect(host.prompts.map(({ call, offers }) => `${call.input.target}${offers.edit ? "*" : ""}`).join()).toBe(
      "staging,staging,staging*,canary,canary*",
    );
  });

  test("is given to the rule's check", async () => {
    const check = vi.fn(({ input }) => input.target !== "production");
    const { attempt, reply, work, open } = guarding({ deploy: { tier: "MUST", check } });
    await attempt();
    await reply(edit("production"));
    await attempt();
    expect(check.mock.lastCall).toMatchObject([{ name: "deploy", input: { target: "production" } }]);
    expect([(await open())[0].question, work.mock.calls]).toEqual(["The check failed.", []]);
  });

  test("is not offered for arguments that JSON cannot hold", async () => {
    const { prompt } = await guarding({ deploy: "MUST" }).attempt({ input: { at: new Date(0) } });
    expect(prompt.offers).toEqual({});
    expect(render(prompt.spec)).toContain('at: Date("1970-01-01T00:00:00.000Z")');
  });
});

describe("a grant", () => {
  async function granted(grant, policy = { "*": "SHOULD" }, first = {}) {
    const scene = guarding(policy);
    const { ref: id, prompt } = await scene.attempt(first);
    await scene.reply({ ...yes, grant });
    const status = async (call) => (await scene.attempt({ id: crypto.randomUUID(), ...call })).status;
    return { ...scene, id, prompt, status };
  }

  test("covers that tool in that conversation for an hour, and each use names who gave it", async () => {
    const { status, clock, journal, now, id, prompt } = await granted("1h");
    expect(prompt.offers.grant).toBe("any call to deploy in this conversation");
    expect(await grants(journal, { now })).toMatchObject([{ id, by: "lead", expires: "1970-01-01T01:00:00.000Z" }]);
    clock.time = HOUR - 1;
    expect([
      await status({ input: {} }),
      await status({ name: "drop" }),
      await status({ conversation: "other" }),
    ]).toEqual(["ran", "waiting", "waiting"]);
    clock.time = HOUR;
    expect([await status(), await grants(journal, { now })]).toEqual(["waiting", []]);
    expect(await decisions(journal)).toMatchObject([
      { grant: "1h" },
      { via: "grant", by: "lead", granted: id, ran: true },
    ]);
  });

  test.each([
    ["/shop/src/b.ts", "ran"],
    ["b.ts", "ran"],
    ["/shop/src/deep/b.ts", "waiting"],
    ["/shop/b.ts", "waiting"],
    ["/shop/src/link/../b.ts", "waiting"],
    ["/shop/src/..", "waiting"],
    ["~/b.ts", "waiting"],
  ])("for a write in /shop/src leaves %s %s", async (path, expected) => {
    const write = (file_path) => ({ name: "Write", cwd: "/shop/src", input: { file_path, content: "x" } });
    const { status, prompt } = await granted("conversation", undefined, write("/shop/src/a.ts"));
    expect(prompt.offers.grant).toContain("on a file in /shop/src/");
    expect(await status(write(path))).toBe(expected);
  });

  test.each([
    ["a MUST", "MUST"],
    ["approvers", { tier: "SHOULD", hold: { approvers: ["lead"] } }],
    ["an exception", { tier: "SHOULD", hold: { except: ["author"] } }],
  ])("never covers %s, and is not offered on one", async (_, strict) => {
    const { status, reply } = await granted("conversation", { deploy: ({ target }) => (target ? "SHOULD" : strict) });
    expect(await status({ input: {} })).toBe("waiting");
    await expect(reply({ ...yes, grant: "1h" })).rejects.toThrow("offers no grant");
  });

  test.each([
    ["where the conversation is not known", { conversation: undefined }, {}],
    ["for a shell whose line is not read", {}, { name: "Bash", input: { command: "ls" } }],
    ["for a write whose path is not known", {}, { name: "Write", input: { where: "/etc/passwd" } }],
  ])("is not offered %s", async (_, options, call) => {
    expect((await guarding({ "*": "MAY" }, options).attempt(call)).prompt.offers.grant).toBeUndefined();
  });

  test("that is revoked starts no call, not even one that it had approved", async () => {
    const { guard, attempt, journal, id, work } = await granted("conversation");
    expect((await guard.decide({ id: "2", name: "deploy", input: { target: "staging" } })).status).toBe("approved");
    await revoke(journal, id, { by: "ops" });
    expect([(await attempt({ id: "2" })).status, work.mock.calls]).toEqual(["waiting", []]);
    expect((await attempt()).status).toBe("ran");
  });

  test("that is revoked just as a call is starting stops it", async () => {
    const { attempt, journal, id, work } = await granted("conversation");
    const { append } = journal;
    journal.append = async (record) => {
      if (record.type === "step-started") await revoke({ ...journal, append }, id);
      return append(record);
    };
    expect([(await attempt({ id: "2" })).status, work.mock.calls]).toEqual(["waiting", []]);
  });

  test("covers the calls that were queued behind the one that it was given on", async () => {
    const host = scriptedHost([{ ...yes, grant: "1h" }]);
    const { attempt } = guarding({ "*": "MAY" }, { host });
    const attempts = await Promise.all(["1", "2", "3"].map((id) => attempt({ id })));
    expect([attempts.map(({ status }) => status), host.prompts.length]).toEqual([["ran", "ran", "ran"], 1]);
  });
});

describe("a call", () => {
  test("that failed is run again only on the word of someone who may approve it", async () => {
    const { attempt, reply, work } = guarding({ deploy: { tier: "MUST", hold: { except: ["author"] } } });
    work.mockRejectedValueOnce(new Error("The connection dropped."));
    await attempt();
    await reply(yes);
    await expect(attempt()).rejects.toThrow("dropped");
    await attempt();
    await expect(reply({ value: "rerun" }, "author")).rejects.toMatchObject({ code: "refused" });
    await reply({ value: "rerun" });
    expect((await attempt()).status).toBe("ran");
  });

  test("that expires does not run, and the model is told so", async () => {
    const { attempt, clock, work } = guarding({ deploy: { tier: "SHOULD", hold: { deadline: "1h" } } });
    await attempt();
    clock.time = HOUR;
    expect(await attempt()).toMatchObject({
      status: "refused",
      expired: true,
      message: expect.stringContaining("deadline"),
    });
    expect(work).not.toHaveBeenCalled();
  });

  test("keeps its answer when its wording, its view or the locale changes, and not when its terms do", async () => {
    const { attempt, reply, journal } = guarding({ deploy: "MUST" });
    await attempt();
    await reply(yes);
    const status = async (deploy, locale?) =>
      (
        await new Guard({ policy: { deploy }, journal, locale, conversation: "chat" }).decide({
          id: "1",
          name: "deploy",
          input: { target: "staging" },
        })
      ).status;
    const view = () => [{ block: "code", text: "kubectl apply" }];
    expect(await status({ tier: "MUST", description: "Deploying", view }, "fr")).toBe("approved");
    expect(await status({ tier: "MUST", hold: { except: ["lead"] } })).toBe("waiting");
  });

  test("is drawn in its rule's own view as well, and a plain rule raises no warning", async () => {
    const view = ({ target }) => [{ block: "diff", before: "target: none", after: `target: ${target}` }];
    const { prompt } = await guarding({ deploy: { tier: "MUST", view } }, { strict: true }).attempt();
    expect(render(prompt.spec, { format: "plain" })).toMatch(
      /target: "staging"\n[\s\S]*- target: none\n +\+ target: staging/,
    );
  });
});
