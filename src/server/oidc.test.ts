import { expect, test } from "vitest";
import { startProvider } from "../../tests/support/oidc.ts";
import { clientOf, servedInbox } from "../../tests/support/served.ts";

const allow = ["lead=lead@example.com", "guest@example.com", "unverified@example.com", "bot=bot@example.com"];
const inboxWithOidc = () => servedInbox(async (url) => ({ oidc: { ...(await startProvider(url)), allow } }));

/** Follows redirects and submits the provider's forms as a browser would, up to the inbox's callback. */
async function toCallback(inbox, login, to = "/") {
  const jar = new Map();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  async function visit(url, body?) {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers: { cookie: cookie() },
      redirect: "manual",
    });
    for (const line of response.headers.getSetCookie()) jar.set(...line.split(";")[0].split(/=(.*)/).slice(0, 2));
    return response;
  }
  let url = `${inbox.url}/oidc/start?to=${encodeURIComponent(to)}`;
  while (!url.includes("/oidc/callback?")) {
    let response = await visit(url);
    const prompt = /name="prompt" value="(\w+)"/.exec(await response.text())?.[1];
    if (prompt) response = await visit(url, new URLSearchParams({ prompt, login, password: "any" }));
    if (!response.headers.has("location")) throw new Error(`Stuck at ${url}`);
    url = new URL(response.headers.get("location"), url).href;
  }
  return { url, finish: (at = url) => visit(at), me: () => clientOf(inbox.url, { cookie: cookie() })("/api/me") };
}

test("an allowed person comes back to their request, with the name of their token and the groups of both", async () => {
  const browser = await toCallback(await inboxWithOidc(), "Lead@Example.com", "/r/work/r0123456789ab");
  expect((await browser.finish()).headers.get("location")).toBe("/r/work/r0123456789ab");
  expect((await browser.me()).body).toMatchObject({ name: "lead", kind: "person", groups: ["ops", "release"] });
});

test("someone with no token goes by their address, and is never sent to another site", async () => {
  const browser = await toCallback(await inboxWithOidc(), "guest@example.com", "//other.example");
  expect((await browser.finish()).headers.get("location")).toBe("/");
  expect((await browser.me()).body.name).toBe("guest@example.com");
});

test.each(["stranger@example.com", "unverified@example.com", "bot@example.com"])("%s is kept out", async (email) => {
  const browser = await toCallback(await inboxWithOidc(), email);
  expect((await browser.finish()).status).toBe(403);
  expect((await browser.me()).status).toBe(401);
});

test("a callback counts only in the browser that began it, and with its own state", async () => {
  const browser = await toCallback(await inboxWithOidc(), "lead@example.com");
  expect((await fetch(browser.url, { redirect: "manual" })).status).toBe(400);
  expect((await browser.finish(browser.url.replace("state=", "state=x"))).status).toBe(401);
  expect((await browser.me()).status).toBe(401);
});
