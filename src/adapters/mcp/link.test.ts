// @module-tag long
import { describe, expect, test, vi } from "vitest";
import { textOf } from "../../../tests/support/mcp-client.ts";
import { connect, PAIRS, said } from "../../../tests/support/mcp-server.ts";
import { servedInbox } from "../../../tests/support/served.ts";
import { pending } from "../../index.ts";
import { mcpHoldpoint } from "./index.ts";

async function scene(pair, setup, options = {}) {
  const inbox = await servedInbox();
  const journal = inbox.journal("my work");
  const holdpoint = mcpHoldpoint({ journal, policy: { deploy: "MUST" }, ...options });
  const deploy = vi.fn(() => said("deployed"));
  const session = await connect(pair, (server) => holdpoint.guard(server, "deploy", deploy), setup);
  const ref = async () => (await pending(journal))[0].ref;
  return {
    ...session,
    deploy,
    page: async () => `${inbox.url}/r/my%20work/${await ref()}`,
    answer: async (reply) => inbox.lead(`/api/runs/my%20work/requests/${await ref()}/answer`, reply),
  };
}

describe.each(PAIRS)("with an inbox, a %s server and a client of %s", (...pair) => {
  test.each([true, false])("the link leads to the page, and the call ends with its answer (%s)", async (value) => {
    const person = () => ({ action: "accept" });
    const { call, client, forms, deploy, page, answer } = await scene(pair, { person, links: true });
    const notices = [];
    client.fallbackNotificationHandler = async ({ params }) => void notices.push(params.elicitationId);
    const result = call("deploy", { target: "staging" });
    await vi.waitFor(() => expect(forms).toHaveLength(1), { timeout: 30_000 });
    expect(forms[0]).toMatchObject({ mode: "url", url: await page(), message: expect.stringContaining("staging") });
    expect(deploy).not.toHaveBeenCalled();

    await answer({ value });
    expect(textOf(await result)).toMatch(value ? /deployed/ : /refused/);
    expect([deploy.mock.calls.length, forms.length]).toEqual([Number(value), 1]);
    expect(notices).toEqual(pair[1] === "2.x on 2026" ? [] : [forms[0].elicitationId]);
  });

  test.each(["accept", "decline", "cancel"])("to %s the link answers nothing", async (action) => {
    const person = () => ({ action, content: { answer: "yes" } });
    const { call, deploy, page } = await scene(pair, { person, links: true }, { timeout: 500, now: () => 0 });
    expect(textOf(await call("deploy"))).toContain(await page());
    expect(deploy).not.toHaveBeenCalled();
  });

  test("a client that takes no links is sent nothing, and the model gets the address", async () => {
    const { call, forms, page } = await scene(pair, { person: () => ({ action: "accept" }) });
    expect(textOf(await call("deploy"))).toContain(await page());
    expect(forms).toEqual([]);
  });
});
