import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { filling, textOf } from "../../../tests/support/mcp-client.ts";
import { connect, PAIRS, said } from "../../../tests/support/mcp-server.ts";
import { answer, decisions, memoryJournal, pending, run } from "../../index.ts";
import { mcpHoldpoint } from "./index.ts";

const yes = { answer: "yes" };
const staging = { target: "staging" };
const ROUNDS = PAIRS[4];

async function guarded(pair, person, options = {}) {
  const journal = memoryJournal();
  const holdpoint = mcpHoldpoint({ journal, policy: { deploy: "MUST" }, ...options });
  const deploy = vi.fn(() => said("deployed"));
  return {
    journal,
    deploy,
    ...(await connect(pair, (server) => holdpoint.guard(server, "deploy", deploy), { person })),
  };
}

async function answerElsewhere(journal, reply) {
  await answer(journal, (await pending(journal))[0].ref, reply);
}

function release(effects) {
  return async (ctx) => {
    await ctx.breakpoint({ type: "info-only", title: "Built", data: { summary: "All green" } });
    const env = await ctx.ask({ kind: "choice", question: "Where?", options: ["staging", "production"] });
    await ctx.step("upload", () => void effects.push(`upload ${env}`));
    const sure = [];
    for (const _ of [1, 2]) sure.push(await ctx.ask({ kind: "confirm", question: "Sure?" }));
    effects.push("end");
    return said([env, ...sure]);
  };
}

describe.each(PAIRS)("a %s server and a client of %s", (...pair) => {
  test("one yes runs a guarded tool once, and a no reaches the model with its note", async () => {
    const { call, deploy, forms } = await guarded(pair, filling(yes, { answer: "no", note: "Freeze" }, yes));
    expect(textOf(await call("deploy", staging))).toBe('"deployed"');
    expect(forms[0].message).toMatch(/Tool:\s+deploy.*target:\s+"staging"/s);
    expect(await call("deploy", staging)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("Freeze") }],
    });
    expect(deploy).toHaveBeenCalledTimes(1);
    await call("deploy", staging);
    expect(deploy).toHaveBeenCalledTimes(2);
  });

  test("a form shows only a key that the handler gave, and its reply is logged as via mcp", async () => {
    const journal = memoryJournal();
    const holdpoint = mcpHoldpoint({ journal, policy: { deploy: "MUST" } });
    const handler = async (ctx) => {
      await ctx.ask({ kind: "confirm", question: "Build?" });
      return said(await ctx.ask({ kind: "confirm", question: "Ship?", key: "eu-west" }));
    };
    const held = await connect(pair, (server) => holdpoint.ask(server, "deploy", handler), {
      person: filling(yes, yes, yes),
    });
    await held.call("deploy", staging);
    const keys = held.forms.map(({ message }) => /Key: +(.*)/.exec(message)?.[1]);
    expect(keys).toEqual([undefined, undefined, "eu-west"]);
    expect(await decisions(journal)).toMatchObject(Array(3).fill({ via: "mcp" }));
  });

  test("with no elicitation, an answer from elsewhere goes to one later call", async () => {
    const { call, deploy, journal } = await guarded(pair, undefined);
    expect(textOf(await call("deploy", staging))).toContain("waiting");
    await call("deploy", staging);
    expect(await pending(journal)).toHaveLength(1);
    await answerElsewhere(journal, { value: true });
    const results = await Promise.all([call("deploy", staging), call("deploy", staging)]);
    expect(results.map(textOf).sort()).toEqual(['"deployed"', expect.stringContaining("waiting")]);
    expect(deploy).toHaveBeenCalledTimes(1);
  });

  test("a handler with several stops asks each once, and the next call asks anew", async () => {
    const holdpoint = mcpHoldpoint();
    const effects = [];
    const person = filling({ answer: "production" }, yes, { answer: "no" });
    const { call, forms } = await connect(pair, (server) => holdpoint.ask(server, "deploy", release(effects)), {
      person,
    });
    expect(textOf(await call("deploy"))).toBe('["production",true,false]');
    expect(forms.map(({ message }) => message.includes("All green"))).toEqual([true, false, false]);
    expect(textOf(await call("deploy"))).toContain("waiting");
    expect(effects).toEqual(["upload production", "end"]);
  });

  test("the bare host serves a run", async () => {
    const journal = memoryJournal();
    const handler = async (host) => said(await run(async (ctx) => ctx.may({ action: "Tidy up" }), { journal, host }));
    const holdpoint = mcpHoldpoint();
    const { call } = await connect(pair, (server) => holdpoint.withHost(server, "deploy", handler), {
      person: filling(yes),
    });
    expect(JSON.parse(textOf(await call("deploy")))).toEqual({ status: "done", value: true });
  });
});

describe.each(PAIRS.slice(0, 4))("a form left open by a %s server at a client of %s", (...pair) => {
  const away = () => new Promise(() => {});

  test("times out, and approves nothing", async () => {
    const { call, deploy, journal } = await guarded(pair, away, { timeout: 20 });
    expect(textOf(await call("deploy"))).toContain("waiting");
    expect(deploy).not.toHaveBeenCalled();
    expect(await pending(journal)).toHaveLength(1);
  });

  test("gives way to an answer from elsewhere", async () => {
    const { call, journal } = await guarded(pair, () => answerElsewhere(journal, { value: true }).then(away));
    expect(textOf(await call("deploy"))).toBe('"deployed"');
  });

  test("outlasts the SDK's 60 seconds", async () => {
    async function slowly() {
      await vi.advanceTimersByTimeAsync(100_000);
      return { action: "accept", content: yes };
    }
    const { call } = await guarded(pair, slowly);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    expect(textOf(await call("deploy", {}, { onprogress() {}, resetTimeoutOnProgress: true }))).toBe('"deployed"');
  });
});

describe("a round's reply", () => {
  async function asked(options?) {
    const session = await guarded(ROUNDS, filling(), options);
    const { requestState, inputRequests } = await session.round("deploy", staging);
    const inputResponses = { [Object.keys(inputRequests)[0]]: { action: "accept", content: yes } };
    return { ...session, reply: { requestState, inputResponses } };
  }

  test("sent twice runs the tool once, and does not land on the next call's request", async () => {
    const { round, reply, deploy, journal } = await asked();
    await round("deploy", staging, reply);
    await round("deploy", staging);
    expect(textOf(await round("deploy", staging, reply))).toBe('"deployed"');
    expect(deploy).toHaveBeenCalledTimes(1);
    expect(await pending(journal)).toHaveLength(1);
  });

  test("counts only with our state, for those arguments and that caller, in time", async () => {
    let [time, user] = [0, "ops"];
    const { round, reply, deploy } = await asked({ now: () => time, timeout: 1000, caller: () => user });
    const ignored = async (input, sent) =>
      expect((await round("deploy", input, sent)).resultType).toBe("input_required");
    await ignored(staging, { ...reply, requestState: undefined });
    await ignored(staging, { ...reply, requestState: reply.requestState.replace(".1000.", ".9000.") });
    await ignored({ target: "production" }, reply);
    user = "guest";
    await ignored(staging, reply);
    [time, user] = [1001, "ops"];
    await ignored(staging, reply);
    expect(deploy).not.toHaveBeenCalled();
    time = 1000;
    await round("deploy", staging, reply);
    expect(deploy).toHaveBeenCalledTimes(1);
  });
});

describe("a handler with a ctx", () => {
  const must = { condition: "you agree" };
  function serve(handler, person, options?) {
    const holdpoint = mcpHoldpoint(options);
    return connect(ROUNDS, (server) => holdpoint.ask(server, "deploy", handler), { person });
  }

  test("cannot go on by catching a refusal", async () => {
    const work = vi.fn();
    const handler = async (ctx) => said(await ctx.must(must).catch(() => ctx.step("work", work).catch(() => "fine")));
    const { call } = await serve(handler, filling({ answer: "no", note: "Freeze" }));
    expect(textOf(await call("deploy"))).toMatch(/refused.*Freeze/);
    expect(work).not.toHaveBeenCalled();
  });

  test("uses up its yes if it throws", async () => {
    const { call } = await serve(
      (ctx) => ctx.must(must).then(() => Promise.reject(new Error("no disk"))),
      filling(yes),
    );
    expect(textOf(await call("deploy"))).toBe("no disk");
    expect(textOf(await call("deploy"))).toContain("waiting");
  });

  test("gives parallel stops each its own answer", async () => {
    const both = async (ctx) =>
      said(await Promise.all(["One", "Two"].map((question) => ctx.ask({ kind: "freeText", question }))));
    const { call } = await serve(both, ({ message }) => ({ action: "accept", content: { answer: message.slice(-3) } }));
    expect(textOf(await call("deploy"))).toBe('["One","Two"]');
  });

  test("is still held to the policy", async () => {
    const handler = vi.fn(() => said("ran"));
    const { call } = await serve(handler, filling({ answer: "no" }), { policy: { deploy: "MUST" } });
    expect(textOf(await call("deploy"))).toContain("refused");
    expect(handler).not.toHaveBeenCalled();
  });
});

test("a wrong setup is refused at once", () => {
  const server = new McpServer({ name: "deployer", version: "1.0.0" });
  expect(() => mcpHoldpoint({ timeout: Infinity })).toThrow("timeout: must be");
  expect(() => mcpHoldpoint({ stateKey: "short" })).toThrow("stateKey: must be");
  expect(() => mcpHoldpoint({ policy: { deplyo: "MUST" } }).guard(server, "deploy", said)).toThrow(
    "no rule for deploy",
  );
  expect(() => mcpHoldpoint().ask("deploy", said)).toThrow("must be the McpServer");
});
