import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { expect, onTestFinished } from "vitest";
import { folderRuns } from "../../src/journal/stores/file/runs.ts";
import { Accounts } from "../../src/server/accounts.ts";
import { inboxHandler } from "../../src/server.ts";
import { folderWith } from "./folder.ts";
import { fakeClock } from "./pages.ts";

/** The real server, mounted under a path, with the people `lead` and `second` and the agent `builder`. */
export async function startInbox(options = async (_url: string) => ({})) {
  const folder = folderWith();
  const runs = folderRuns(folder);
  const accounts = new Accounts(runs);
  const tokens = {};
  for (const name of ["lead", "second", "builder"])
    tokens[name] = await accounts.addToken({ name, kind: name === "builder" ? "agent" : "person", groups: [] });

  let handler: ReturnType<typeof inboxHandler>;
  let reachable = true;
  const listener = getRequestListener((request) => handler(request));
  const server = createServer((request, response) => (reachable ? listener(request, response) : response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/inbox`;
  const closing = new AbortController();
  handler = inboxHandler({ folder, url, signal: closing.signal, ...(await options(url)) });
  onTestFinished(() => {
    closing.abort();
    server.close().closeAllConnections();
  });

  /** Calls the API directly, so it works while the browser cannot reach the server. */
  async function call(name, path, body?) {
    const headers = { authorization: `Bearer ${tokens[name]}` };
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const response = await handler(new Request(`${url}/api${path}`, { headers, ...post }));
    const json = await response.json();
    expect(json.error).toBeUndefined();
    return json;
  }

  let raised = 0;
  return {
    url,
    runs,
    accounts,
    tokens,
    signal: closing.signal,
    async raise(spec) {
      const run = `run-${++raised}`;
      const { ref, url } = await call("builder", `/runs/${run}/requests`, spec);
      const route = `/runs/${run}/requests/${ref}`;
      return {
        url,
        status: () => call("builder", route),
        answer: (name, reply) => call(name, `${route}/answer`, reply),
        withdraw: () => call("builder", `${route}/withdraw`, {}),
      };
    },
    setReachable(value) {
      reachable = value;
      if (!value) server.closeAllConnections();
    },
  };
}

/** A page at a phone's size. The test fails if it throws, or breaks the Content-Security-Policy. */
export async function openPhone(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 390, height: 844 }, hasTouch: true, ...options });
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  await context.addInitScript(fakeClock);
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

/** Opens an address as `lead`, by way of the form, and waits until events flow. */
export async function signIn(page, { url, tokens }, address = url) {
  await page.goto(address);
  await page.locator("input[type=password]").fill(tokens.lead);
  await page.keyboard.press("Enter");
  await page.locator(".connection:not(:empty, .lost)").waitFor();
}
