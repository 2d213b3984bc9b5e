import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { filling, textOf } from "../../../tests/support/mcp-client.ts";
import { serveHttp } from "../../../tests/support/mcp-http.ts";
import { said } from "../../../tests/support/mcp-server.ts";
import { answer, memoryJournal, pending } from "../../index.ts";
import { mcpHoldpoint } from "./index.ts";

const ROUNDS = "2.x on 2026";
const yes = { answer: "yes" };
const accept = (content) => ({ action: "accept", content });

async function serve(wrapper, handler, options = {}, setup = {}) {
  const journal = memoryJournal();
  const holdpoint = mcpHoldpoint({ journal, ...options });
  const inputSchema = z.looseObject({});
  const http = await serveHttp(
    (server) => server.registerTool("deploy", { inputSchema }, holdpoint[wrapper](server, "deploy", handler)),
    setup,
  );
  onTestFinished(http.close);
  return { ...http, journal };
}

async function guarded(options = {}, setup = {}) {
  const deploy = vi.fn(() => said("deployed"));
  return { deploy, ...(await serve("guard", deploy, { policy: { deploy: "MUST" }, ...options }, setup)) };
}

async function ship(ctx) {
  const address = await ctx.ask({ kind: "freeText", question: "Address?" });
  return said([address, await ctx.ask({ kind: "confirm", question: "Send it?" })]);
}

/** What a client sends back after a round with one form. */
function replyTo({ requestState, inputRequests }, content) {
  return { requestState, inputResponses: { [Object.keys(inputRequests)[0]]: accept(content) } };
}

describe("two clients that make the same call", () => {
  test.each([
    ["no token", undefined, undefined, {}],
    ["no token, and a caller option that finds nobody", undefined, undefined, { caller: () => undefined }],
    ["no token, in a named conversation", undefined, undefined, { conversation: "shop" }],
    ["tokens of one application", () => "1:app", () => "2:app", {}],
    ["tokens that name their users", () => "1:app:first", () => "2:app:second", {}],
  ])("with %s each get what they typed", async (_, one, other, options) => {
    const { connect } = await serve("ask", ship, options);
    const first = await connect(ROUNDS, { person: filling(), token: one });
    const second = await connect(ROUNDS, { person: filling({ answer: "2 South St" }, yes), token: other });
    const halfway = await first.round("deploy", {}, replyTo(await first.round("deploy", {}), { answer: "1 North St" }));
    expect(textOf(await second.call("deploy"))).toBe('["2 South St",true]');
    expect(textOf(await first.round("deploy", {}, replyTo(halfway, yes)))).toBe('["1 North St",true]');
  });
});

describe("a client with no token and no session", () => {
  test("runs the tool once for a yes that it sends twice", async () => {
    const { connect, deploy } = await guarded();
    const { round } = await connect(ROUNDS, { person: filling() });
    const reply = replyTo(await round("deploy", {}), yes);
    for (const _ of [1, 2]) expect(textOf(await round("deploy", {}, reply))).toBe('"deployed"');
    expect(deploy).toHaveBeenCalledOnce();
  });

  test("is offered no grant", async () => {
    const { connect } = await guarded({ policy: { deploy: "SHOULD" }, conversation: "shop" });
    const { call, forms } = await connect(ROUNDS, { person: filling(yes) });
    await call("deploy");
    expect(forms[0].requestedSchema.properties).not.toHaveProperty("grant");
  });

  test.each([
    ["dismisses the form", ROUNDS, filling(), "2.x"],
    ["has no forms", ROUNDS, undefined, "2.x"],
    ["is on 2025 at a 2.x server", "1.x", filling(), "2.x"],
    ["is on 2025 at a 1.x server", "1.x", filling(), "1.x"],
  ])("and that %s leaves no request for another to collect", async (_, kind, person, sdk) => {
    const { connect, deploy, journal } = await guarded({}, { sdk, hasSessions: false });
    const result = await (await connect(kind, { person })).call("deploy");
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/cannot tell its clients apart.*`caller`/);
    expect(await pending(journal)).toEqual([]);
    expect(deploy).not.toHaveBeenCalled();
  });

  test("leaves a request pending if it has the handler's own key", async () => {
    const handler = async (ctx) => said(await ctx.ask({ kind: "confirm", question: "Open?", key: "shop" }));
    const { connect, journal } = await serve("ask", handler);
    expect(textOf(await (await connect(ROUNDS)).call("deploy"))).toContain("waiting");
    expect(await pending(journal)).toHaveLength(1);
  });

  test("can wait for an answer from elsewhere once the caller option names it", async () => {
    const { connect, journal } = await guarded({ caller: () => "me" });
    const { call } = await connect(ROUNDS);
    await call("deploy");
    await answer(journal, (await pending(journal))[0].ref, { value: true });
    expect(textOf(await call("deploy"))).toBe('"deployed"');
  });

  test("is refused if the caller option gives a promise, which is the same for everyone", async () => {
    const { connect } = await guarded({ caller: async () => "me" });
    expect(textOf(await (await connect(ROUNDS)).call("deploy"))).toContain("caller: must return a string");
  });
});

describe("a token that is refreshed", () => {
  test.each([
    [ROUNDS, "app"],
    [ROUNDS, "app:ops"],
    ["1.x", "app"],
  ])("while a form is open at a client of %s (%s) loses no answer", async (kind, holder) => {
    const { connect, journal } = await serve("ask", ship);
    const { call, forms } = await connect(kind, {
      person: filling({ answer: "1 North St" }, yes),
      token: () => `${crypto.randomUUID()}:${holder}`,
    });
    expect(textOf(await call("deploy"))).toBe('["1 North St",true]');
    expect(forms).toHaveLength(2);
    expect(await pending(journal)).toEqual([]);
  });

  test.each([
    ["1:app:first", "2:app:second"],
    ["1:app:first", "2:app"],
    ["1:app", "2:other"],
  ])("is not how %s becomes %s", async (before, after) => {
    const { connect, deploy } = await guarded();
    let token = before;
    const { round } = await connect(ROUNDS, { person: filling(), token: () => token });
    const reply = replyTo(await round("deploy", {}), yes);
    token = after;
    expect((await round("deploy", {}, reply)).resultType).toBe("input_required");
    expect(deploy).not.toHaveBeenCalled();
  });
});

describe.each(["1.x", "2.x"])("a form that a %s server has open in a session", { tags: ["long"] }, (sdk) => {
  const token = () => "1:app";

  test("goes to the next client that makes the call, if the first has died", async () => {
    const { connect, deploy, journal } = await guarded({}, { sdk });
    const first = await connect("1.x", { token, person: () => new Promise(() => {}) });
    first.call("deploy").catch(() => {});
    await expect.poll(() => first.forms).toHaveLength(1);
    first.die();
    const second = await connect("1.x", { token, person: filling(yes) });
    expect(textOf(await second.call("deploy", {}, { timeout: 30_000 }))).toBe('"deployed"');
    expect(deploy).toHaveBeenCalledOnce();
    expect(await pending(journal)).toEqual([]);
  });

  test("stays with a client that is alive, and the next call is asked after it", async () => {
    const { connect, deploy } = await guarded({}, { sdk });
    let pings = 0;
    async function afterTwoPings() {
      await vi.waitUntil(() => pings >= 2, { timeout: 30_000 });
      return accept(yes);
    }
    const { client, call, forms } = await connect("1.x", { token, person: afterTwoPings });
    const { onmessage } = client.transport;
    client.transport.onmessage = (message, extra) => {
      if (message.method === "ping") pings++;
      onmessage(message, extra);
    };
    expect((await Promise.all([call("deploy"), call("deploy")])).map(textOf)).toEqual(Array(2).fill('"deployed"'));
    expect([forms.length, deploy.mock.calls.length]).toEqual([2, 2]);
  });
});

describe("questions on the 2026 revision", () => {
  const numbers = Array.from({ length: 11 }, (_, index) => String(100 + index));
  const askFor = (ctx, number) => ctx.ask({ kind: "freeText", question: `Item ${number}` });
  const person = ({ message }) => accept({ answer: /Item (\d+)/.exec(message)[1] });

  test.each([
    ["at once", askFor],
    ["each after a step", (ctx, number) => ctx.step(`look-${number}`, () => number).then(() => askFor(ctx, number))],
  ])("eleven that are asked in parallel, %s, each get their own answer", async (_, branch) => {
    const { connect } = await serve("ask", async (ctx) => said(await Promise.all(numbers.map((n) => branch(ctx, n)))));
    const { call, forms } = await connect(ROUNDS, { person });
    expect(JSON.parse(textOf(await call("deploy")))).toEqual(numbers);
    expect(forms).toHaveLength(11);
  });

  test("declining one ends the call, though another needs its form again", async () => {
    const both = (ctx) =>
      Promise.all([askFor(ctx, 1), ctx.must({ condition: "you agree", phrase: "ship" })]).then(said);
    const { connect } = await serve("ask", both);
    const { call, forms } = await connect(ROUNDS, {
      person: ({ message }) => (message.includes("Item") ? { action: "decline" } : accept({ answer: "shop" })),
    });
    expect(textOf(await call("deploy"))).toContain("chose not to answer");
    expect(forms).toHaveLength(2);
  });

  test("eleven in a row pass the client's limit, and a known caller's next call goes on from there", async () => {
    const { connect } = await serve("ask", async (ctx) => {
      const answers = [];
      for (const number of numbers) answers.push(await askFor(ctx, number));
      return said(answers);
    });
    const { call, forms } = await connect(ROUNDS, { person, token: () => "1:app" });
    await expect(call("deploy")).rejects.toThrow("rounds");
    expect(JSON.parse(textOf(await call("deploy")))).toEqual(numbers);
    expect(forms).toHaveLength(11);
  });
});
