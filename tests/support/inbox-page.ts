import { expect, onTestFinished } from "vitest";
import { fakeClock } from "./pages.ts";
import { bearer, clientOf, servedInbox } from "./served.ts";

/** `servedInbox` under a path, with what a test of the page does behind the browser's back. */
export async function inboxForPage(options = async (_url: string) => ({})) {
  const basePath = "/inbox";
  const inbox = await servedInbox(async (origin) => ({
    basePath,
    url: origin + basePath,
    ...(await options(origin + basePath)),
  }));

  /** Calls the handler itself, so it works while the server is not reachable. */
  async function call(name, route, given?) {
    const client = clientOf(inbox.url, bearer(inbox.tokens[name]), (url, init) =>
      inbox.handler(new Request(url, init)),
    );
    const { body } = await client(route, given);
    expect(body.error).toBeUndefined();
    return body;
  }

  let raised = 0;
  return {
    ...inbox,
    /** Raises a spec as `bot`, in a run of its own. */
    async raise(spec) {
      const requests = `/api/runs/run-${++raised}/requests`;
      const { ref, url } = await call("bot", requests, spec);
      const route = `${requests}/${ref}`;
      return {
        url,
        status: () => call("bot", route),
        answer: (name, reply) => call(name, `${route}/answer`, reply),
        withdraw: () => call("bot", `${route}/withdraw`, {}),
      };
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
