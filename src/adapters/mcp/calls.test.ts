import { describe, expect, test, vi } from "vitest";
import { filling, textOf } from "../../../tests/support/mcp-client.ts";
import { connect, PAIRS, said } from "../../../tests/support/mcp-server.ts";
import { memoryJournal, pending } from "../../index.ts";
import { mcpHoldpoint } from "./index.ts";

const staging = { target: "staging" };

describe.each(PAIRS)("a %s server and a client of %s", (...pair) => {
  async function serve(options, contents, wrapper = "guard", handler = (input) => said(input)) {
    const journal = memoryJournal();
    const holdpoint = mcpHoldpoint({ journal, ...options });
    const work = vi.fn(handler);
    const wrap = (server) => holdpoint[wrapper](server, "deploy", work);
    return { journal, work, ...(await connect(pair, wrap, { person: filling(...contents) })) };
  }

  test.each(["guard", "ask"])("%s runs an edit, after a form that says why the first was refused", async (wrapper) => {
    const edits = ["{target", '{"target":"eu"}'].map((text) => ({ answer: "yes", arguments: text }));
    const { call, forms } = await serve({ policy: { deploy: "MUST" } }, edits, wrapper, (...given) =>
      said(given.at(-2)),
    );
    expect(textOf(await call("deploy", staging))).toMatch(/^The person edited.*\n\{"target":"eu"\}$/);
    expect(forms[1].message).toMatch(/^\[MUST\] Run deploy \(target: "staging"\)\n\[!\].*JSON object/);
  });

  test("a grant's scope is in words, and a no stands whatever else is filled in", async () => {
    const contents = [
      { answer: "no", grant: "1h", arguments: "{}" },
      { answer: "yes", grant: "1h" },
    ];
    const { call, forms, work } = await serve({ policy: { deploy: "SHOULD" }, conversation: "chat" }, contents);
    for (const _ of [1, 2, 3]) await call("deploy", staging);
    expect(forms[0].requestedSchema.properties.grant.description).toContain("any call to deploy in this conversation");
    expect([forms.length, work.mock.calls.length]).toEqual([2, 2]);
  });

  test("two callers of one named conversation share no grant", async () => {
    let user = "first";
    const options = { policy: { deploy: "SHOULD" }, conversation: "chat", caller: () => user };
    const { call, work } = await serve(options, [{ answer: "yes", grant: "conversation" }]);
    await call("deploy", staging);
    user = "second";
    expect(textOf(await call("deploy", staging))).toContain("waiting");
    expect(work).toHaveBeenCalledOnce();
  });

  test("a phrase can be refused with a reason", async () => {
    const { call } = await serve({ policy: { deploy: { tier: "MUST", phrase: "ship" } } }, [
      { refuse: true, note: "Freeze" },
    ]);
    expect(textOf(await call("deploy", staging))).toMatch(/refused.*Freeze/);
  });

  test("a request for named people waits for them, and no form is sent", async () => {
    const policy = { deploy: { tier: "MUST", hold: { approvers: ["lead"] } } };
    const { call, forms, journal } = await serve({ policy }, [{ answer: "yes" }]);
    expect(textOf(await call("deploy", staging))).toContain("waiting");
    expect(forms).toEqual([]);
    expect(await pending(journal)).toHaveLength(1);
  });

  test.each([
    [{ tier: "MUST", id: "ship", condition: "It is approved" }, "Nobody answered before the deadline"],
    [{ kind: "confirm", question: "Sure?" }, "caught expired"],
  ])("a handler that catches the expiry of %j gives: %s", async (spec, told) => {
    const hold = { deadline: "2020-01-01T00:00:00Z" };
    const handler = (ctx) => ctx.stop({ ...spec, hold }).catch(({ code }) => said(`caught ${code}`));
    expect(textOf(await (await serve({}, [], "ask", handler)).call("deploy"))).toContain(told);
  });
});
