import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bearer, servedInbox } from "../../tests/support/served.ts";
import { LINK_MS } from "./accounts.ts";

const confirm = { kind: "confirm", question: "Ship?" };

describe("signing in", () => {
  test("a link works once, even when it is raced for, and is no token", async () => {
    const inbox = await servedInbox();
    const secret = await inbox.accounts.addLink("owner");
    expect((await inbox.nobody("/api/me", undefined, bearer(secret))).status).toBe(401);
    const tries = await Promise.all([1, 2, 3].map(() => inbox.nobody("/api/sign-in", { secret })));
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
    expect(tries.find(({ status }) => status === 200).headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
  });

  test("a link lapses", async () => {
    const inbox = await servedInbox();
    const secret = await inbox.accounts.addLink("owner");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + LINK_MS });
    onTestFinished(() => void vi.useRealTimers());
    expect((await inbox.nobody("/api/sign-in", { secret })).status).toBe(401);
  });

  test("no secret is stored", async () => {
    const inbox = await servedInbox();
    const { headers } = await inbox.nobody("/api/sign-in", { secret: inbox.tokens.lead });
    const session = /hp_\w+/.exec(headers.get("set-cookie"))[0];
    const stored = readFileSync(join(inbox.folder, ".inbox/accounts.jsonl"), "utf8");
    expect(stored).toContain('"lead"');
    for (const secret of [session, ...Object.values(inbox.tokens)]) expect(stored).not.toContain(secret.slice(3));
  });

  test("revoking a token ends its sign-ins, and signing out ends one", async () => {
    const inbox = await servedInbox();
    const [phone, laptop] = [await inbox.browser(inbox.tokens.lead), await inbox.browser(inbox.tokens.lead)];
    await phone("/api/sign-out", {});
    expect([(await phone("/api/me")).status, (await laptop("/api/me")).status]).toEqual([401, 200]);
    await inbox.accounts.revoke("LEAD");
    expect((await laptop("/api/me")).status).toBe(401);
  });

  test("one name has one token, in any letter case", async () => {
    const { accounts } = await servedInbox();
    await expect(accounts.addToken({ name: "Lead", kind: "agent", groups: [] })).rejects.toThrow("has a token already");
    await expect(accounts.addToken({ name: "@ops", kind: "person", groups: [] })).rejects.toThrow("cannot be a name");
  });

  test("failed attempts are limited for each address", async () => {
    const inbox = await servedInbox();
    const attempt = async (secret, address) => {
      const request = new Request(`${inbox.url}/api/sign-in`, { method: "POST", body: JSON.stringify({ secret }) });
      return (await inbox.handler(request, { address })).status;
    };
    const statuses = await Promise.all(Array.from({ length: 12 }, () => attempt("hp_guess", "a")));
    expect(statuses.filter((status) => status === 429)).toHaveLength(2);
    expect(await attempt(inbox.tokens.lead, "b")).toBe(200);
  });
});

describe("another site", () => {
  test.each([
    { origin: "https://other.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "same-site" },
    { "content-type": "text/plain" },
  ])("cannot answer with a person's cookie and %j", async (headers) => {
    const inbox = await servedInbox();
    const browser = await inbox.browser(inbox.tokens.lead);
    const route = await inbox.raise(confirm);
    expect((await browser(`${route}/answer`, { value: true }, headers)).status).toBe(403);
    expect((await browser(`${route}/answer`, { value: true }, { origin: inbox.url })).status).toBe(200);
  });

  test("cannot reach it under a name of its own", async () => {
    const { handler, tokens } = await servedInbox({ url: "https://inbox.example" });
    const at = async (host) =>
      (await handler(new Request(`http://${host}/api/me`, { headers: bearer(tokens.lead) }))).status;
    const hosts = ["other.example", "localhost.other.example", "inbox.example", "localhost:7417"];
    expect(await Promise.all(hosts.map(at))).toEqual([403, 403, 200, 200]);
  });

  test.each(["/", "/api/me", "/nowhere"])("cannot frame %s, or add a script to it", async (path) => {
    const { headers } = await (await servedInbox()).nobody(path);
    expect(headers.get("content-security-policy")).toMatch(
      /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
  });
});

test("mounted under a path, it takes the application's word for who is calling", async () => {
  const authenticate = (request) => ({ name: request.headers.get("x-user"), groups: ["ops"] });
  const inbox = await servedInbox({ basePath: "/admin/inbox", authenticate });
  const { body } = await inbox.bot("/api/runs/work/requests", { ...confirm, hold: { approvers: ["@ops"] } });
  expect(body.url).toBe(`${inbox.url}/r/work/${body.ref}`);
  const route = `/api/runs/work/requests/${body.ref}`;
  expect((await inbox.nobody(`${route}/answer`, { value: true })).status).toBe(401);
  await inbox.nobody(`${route}/answer`, { value: true }, { "x-user": "admin" });
  expect((await inbox.bot(route)).body).toEqual({ state: "answered", value: true, by: "admin" });
});
