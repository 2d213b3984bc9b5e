import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../tests/support/folder.ts";
import { bearer, clientOf, servedInbox } from "../../tests/support/served.ts";
import { createHoldpoint, decisions, pending, run } from "../index.ts";
import { folderRuns } from "../journal/stores/file/runs.ts";
import { scriptedHost } from "../testing/index.ts";
import { inboxApp } from "./handler.ts";

const confirm = { kind: "confirm", question: "Ship?" };
const call = { tier: "MUST", call: { tool: "deploy", input: { target: "staging" } } };
const RUN = "/api/runs/{run}";
const REQUEST = `${RUN}/requests/{ref}`;

// The status for: nobody, a wrong token, a revoked one, the run's agent, another agent, a person's token, a browser.
// biome-ignore format: a table
const TABLE = {
  "GET /health":                       [200, 200, 200, 200, 200, 200, 200],
  "GET /api/openapi.json":             [200, 200, 200, 200, 200, 200, 200],
  "POST /api/sign-in":                 [401, 401, 401, 401, 401, 200, 200],
  "POST /api/sign-out":                [200, 200, 200, 200, 200, 200, 200],
  "GET /api/me":                       [401, 401, 401, 200, 200, 200, 200],
  "GET /api/runs":                     [401, 401, 401, 200, 200, 200, 200],
  "GET /api/requests":                 [401, 401, 401, 403, 403, 200, 200],
  "GET /api/events":                   [401, 401, 401, 403, 403, 200, 200],
  "GET /api/decisions":                [401, 401, 401, 403, 403, 200, 200],
  "GET /api/grants":                   [401, 401, 401, 403, 403, 200, 200],
  [`POST ${RUN}/grants/{id}/revoke`]:  [401, 401, 401, 403, 403, 200, 200],
  [`POST ${RUN}/requests`]:            [401, 401, 401, 201, 403, 403, 403],
  [`GET ${REQUEST}`]:                  [401, 401, 401, 200, 403, 200, 200],
  [`GET ${REQUEST}/prompt`]:           [401, 401, 401, 403, 403, 200, 200],
  [`POST ${REQUEST}/answer`]:          [401, 401, 401, 403, 403, 200, 200],
  [`POST ${REQUEST}/use`]:             [401, 401, 401, 422, 403, 403, 403],
  [`POST ${REQUEST}/withdraw`]:        [401, 401, 401, 200, 403, 200, 200],
  [`POST ${REQUEST}/review`]:          [401, 401, 401, 200, 403, 200, 200],
  [`GET ${RUN}/records`]:              [401, 401, 401, 200, 403, 200, 200],
  [`GET ${RUN}/changes`]:              [401, 401, 401, 200, 403, 200, 200],
  [`POST ${RUN}/records`]:             [401, 401, 401, 200, 403, 403, 403],
  [`PUT ${RUN}/leases/{id}`]:          [401, 401, 401, 200, 403, 403, 403],
  [`DELETE ${RUN}/leases/{id}`]:       [401, 401, 401, 200, 403, 403, 403],
};

const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => `${name}`.endsWith(".jsonl"))
    .map((name) => readFileSync(join(folder, `${name}`), "utf8"));

describe("every route against every caller", () => {
  test("the table and the description have every route that exists", async () => {
    const closing = new AbortController();
    const app = inboxApp(folderRuns(folderWith()), { signal: closing.signal });
    const { paths } = await (await app.request("/api/openapi.json")).json();
    closing.abort();
    const routes = app.routes.filter(({ path }) => !path.endsWith("*"));
    const existing = new Set(routes.map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`));
    const described = Object.keys(paths).flatMap((path) =>
      Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(new Set(Object.keys(TABLE))).toEqual(existing);
    expect(new Set(described)).toEqual(existing);
  });

  test.each(Object.entries(TABLE))("%s", async (route, expected) => {
    const inbox = await servedInbox();
    const { tokens, url } = inbox;
    await inbox.accounts.revoke("intern");
    const secrets = ["", "hp_wrong", tokens.intern, tokens.bot, tokens.rival, tokens.lead, tokens.lead];
    const clients = [
      inbox.nobody,
      ...secrets.slice(1, -1).map((token) => clientOf(url, bearer(token))),
      await inbox.browser(tokens.lead),
    ];
    const statuses = [];
    for (const [index, client] of clients.entries()) {
      const run = `run-${index}`;
      const request = await inbox.hold(run);
      const ref = request.split("/").at(-1);
      if (route.includes("revoke")) await inbox.oncall(`${request}/answer`, { value: true, grant: "1h" });
      const id = (await inbox.oncall("/api/grants")).body.grants.find((grant) => grant.run === run)?.id ?? "mine";
      const bodies = {
        answer: { value: true },
        requests: confirm,
        records: { v: 1, seq: 2, at: new Date().toISOString(), type: "shown", id: "note" },
        "sign-in": { secret: secrets[index] },
      };
      const isGet = route.startsWith("GET");
      const before = everythingIn(inbox.folder);
      const filled = route.replace("{run}", run).replace("{ref}", ref).replace("{id}", id);
      const { status } = await client(filled, isGet ? undefined : (bodies[route.split("/").at(-1)] ?? {}));
      statuses.push(status);
      if (isGet || status >= 400) expect(everythingIn(inbox.folder)).toEqual(before);
    }
    expect(statuses).toEqual(expected);
    expect(inbox.errors).toEqual([]);
  });
});

describe("an agent's token", () => {
  async function withOpenRequest(spec = call) {
    const inbox = await servedInbox();
    const route = await inbox.raise(spec);
    const [request] = await inbox.journal().read(0);
    const post = (record, run = "work") => inbox.bot(`/api/runs/${run}/records`, record);
    return { inbox, route, request, post, next: { v: request.v, seq: 2, at: request.at, ref: request.ref } };
  }

  test.each([
    { type: "answer", value: true, via: "api" },
    { type: "answer", value: true },
    { type: "approval", value: true },
    { type: "cancel" },
    { type: "expired" },
    { type: "withdrawn", by: "lead" },
    { type: "revoked" },
    { type: "pruned" },
    { type: ["shown"], id: "note" },
    { type: "shown", id: "note", by: "lead" },
    { type: "shown", id: "note", via: "web" },
  ])("cannot write %j", async (record) => {
    const { inbox, route, post, next } = await withOpenRequest();
    expect((await post({ ...next, ...record })).status).toBe(403);
    expect((await inbox.lead(route)).body).toEqual({ state: "open" });
  });

  test("cannot mark a request as used before it is answered", async () => {
    const { inbox, route, post, next } = await withOpenRequest(confirm);
    expect((await post({ ...next, type: "delivered" })).status).toBe(422);
    expect((await inbox.lead(route)).body).toEqual({ state: "open" });
  });

  test("cannot put another request under a ref that a person is reading", async () => {
    const { post, request } = await withOpenRequest(confirm);
    const swapped = {
      ...request,
      api: undefined,
      seq: 2,
      key: "other",
      spec: { ...request.spec, question: "Drop it?" },
    };
    expect((await post(swapped)).status).toBe(422);
  });

  test("cannot show a hold that is not enforced, nor offer a grant of another tool", async () => {
    const { post, request } = await withOpenRequest({ ...call, hold: { approvers: ["lead", "oncall"], quorum: 2 } });
    const { api: _, ...own } = { ...request, seq: 1 };
    expect((await post(own, "honest")).status).toBe(200);
    expect((await post({ ...own, hold: { ...own.hold, quorum: 1 } }, "a")).text).toMatch("does not enforce the hold");
    const inFormat1 = { ...own, v: 1, hold: undefined, offers: undefined };
    expect((await post(inFormat1, "c")).text).toMatch("that it would not enforce");
    const offers = { ...own.offers, grant: { tool: "Bash", conversation: "chat" } };
    expect((await post({ ...own, offers }, "b")).text).toMatch("a call that its spec does not show");
  });

  test("cannot have a harmless question's yes stand for a harmful one", async () => {
    const inbox = await servedInbox();
    const harmful = (ctx) => ctx.stop({ kind: "confirm", question: "Drop the database?", key: "k" });
    await run(harmful, { journal: inbox.journal("model") });
    const [record] = await inbox.journal("model").read(0);
    await inbox.journal().append({ ...record, spec: { ...record.spec, question: "Say hello?" } });
    expect((await inbox.lead(`/api/runs/work/requests/${record.ref}/answer`, { value: true })).status).toBe(200);

    expect(await run(harmful, { journal: inbox.journal() })).toMatchObject({ status: "suspended" });
    expect(await pending(inbox.journal())).toMatchObject([{ question: "Drop the database?" }]);
  });

  test("cannot be used with a host or with defaults", async () => {
    const inbox = await servedInbox();
    expect(() => createHoldpoint({ journal: inbox.journal(), host: scriptedHost() })).toThrow(
      /host: cannot answer for an inbox/,
    );
    expect(() => createHoldpoint({ journal: inbox.journal(), defaults: true })).toThrow(/defaults: cannot answer/);
  });

  test("sees only its own runs, in any letter case, and cannot take one that was begun without the server", async () => {
    const { inbox } = await withOpenRequest();
    await run((ctx) => ctx.stop(confirm), { journal: folderRuns(inbox.folder).open("local").journal });
    expect((await inbox.rival("/api/runs/WORK/requests", confirm)).status).toBe(403);
    expect((await inbox.rival("/api/runs/local/requests", confirm)).status).toBe(403);
    expect((await inbox.rival("/api/runs")).body).toEqual({ runs: [] });
    expect((await inbox.bot("/api/runs")).body).toEqual({ runs: ["work"] });
  });

  test("cannot reach the accounts through a run's name", async () => {
    const inbox = await servedInbox();
    for (const name of [".inbox/accounts", "../accounts", ".inbox\\accounts"]) {
      const { text } = await inbox.bot(`/api/runs/${encodeURIComponent(name)}/records`);
      expect(text).not.toContain("digest");
    }
  });
});

describe("people", () => {
  test("`by` and `via` come from the sign-in", async () => {
    const inbox = await servedInbox();
    const browser = await inbox.browser(inbox.tokens.intern);
    await browser(`${await inbox.raise(confirm)}/answer`, { value: true, by: "lead", via: "terminal" });
    await inbox.intern(`${await inbox.raise(confirm)}/answer`, { value: true, by: "lead", via: "grant" });
    expect(await decisions(inbox.journal())).toMatchObject([
      { by: "intern", via: "web" },
      { by: "intern", via: "api" },
    ]);
  });

  test("a quorum of a group takes two of its members, however each signs in", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise({ ...call, hold: { approvers: ["@ops"], quorum: 2 } });
    const yes = (client, more = {}) => client(`${route}/answer`, { value: true, ...more });
    expect((await yes(inbox.intern)).status).toBe(403);
    expect((await yes(inbox.intern, { groups: ["ops"] })).status).toBe(422);
    expect((await inbox.intern(`${route}/prompt`)).body.whyNot).toContain("intern");
    expect((await yes(inbox.lead)).body).toEqual({ state: "open" });
    expect((await yes(await inbox.browser(inbox.tokens.lead))).status).toBe(422);
    expect((await inbox.bot(route)).body).toEqual({ state: "open" });
    expect((await yes(inbox.oncall)).body).toEqual({ state: "answered" });
    expect((await inbox.bot(route)).body).toMatchObject({ state: "answered", value: true });
  });
});
