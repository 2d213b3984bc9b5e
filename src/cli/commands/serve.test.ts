import { describe, expect, test, vi } from "vitest";
import { CLI, holdpoint, shell } from "../../../tests/support/cli.ts";
import { scratchDatabase } from "../../../tests/support/database.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { callersAt, serve, startServer } from "../../../tests/support/served.ts";

const confirm = { kind: "confirm", question: "Ship?" };

async function tokensIn(where: string) {
  const add = async (...words) => (await holdpoint(".", ["token", "add", ...words, "--journal", where])).stdout.trim();
  return { bot: await add("bot", "--agent"), lead: await add("lead", "--group", "ops"), oncall: await add("oncall") };
}

test("it prints its address and a link that signs in, and a signal ends a wait and the process cleanly", async () => {
  const folder = folderWith();
  const tokens = await tokensIn(folder);
  const server = await serve(folder);
  const inbox = callersAt(server.url, tokens);
  const secret = await vi.waitFor(() => /\/#sign-in=(\w+)\n/.exec(server.stdout)[1], 30_000);
  expect((await (await inbox.browser(secret))("/api/me")).body.kind).toBe("person");
  const route = await inbox.raise(confirm);
  const waited = inbox.bot(`${route}?wait=300`);
  await inbox.lead(route);
  expect(await server.stop("SIGTERM")).toBe(0);
  expect((await waited).body).toEqual({ state: "open" });
});

test("with a public address, it draws a QR code", async () => {
  const server = await serve(folderWith(), "0", "--url", "https://inbox.example");
  await vi.waitFor(() => expect(server.stdout).toMatch(/https:\/\/inbox\.example\/#sign-in=\w+\n[█▀▄ ]{25}/), 30_000);
});

test("with OIDC, it prints no link that would sign in without the provider", async () => {
  const flags = ["--port", "0", "--oidc", "http://127.0.0.1", "--allow", "lead@example.com"];
  const server = await startServer([process.execPath, CLI, "serve", folderWith(), ...flags], {
    HOLDPOINT_OIDC_CLIENT_ID: "inbox",
  });
  expect(await server.stop("SIGTERM")).toBe(0);
  expect(server.stdout).toBe(`${server.url}\n`);
});

test("tokens are listed without their secrets, and revoked", async () => {
  const folder = folderWith();
  await tokensIn(folder);
  expect((await holdpoint(folder, "token revoke oncall --journal .")).code).toBe(0);
  expect(JSON.parse((await holdpoint(folder, "token list --json --journal .")).stdout)).toEqual([
    { name: "bot", kind: "agent", groups: [], since: expect.any(String) },
    { name: "lead", kind: "person", groups: ["ops"], since: expect.any(String) },
  ]);
  expect((await holdpoint(folder, "token revoke oncall --journal .")).stderr).toContain("has no token");
});

test("the commands take an inbox's address as their WHERE", async () => {
  const folder = folderWith();
  const tokens = await tokensIn(folder);
  const { url } = await serve(folder);
  const cwd = folderWith({ "ship.json": JSON.stringify({ ...confirm, key: "v1" }) });
  const as = (name, line) => shell(cwd, `export HOLDPOINT_TOKEN=${tokens[name]}; ${line}`);
  const ask = `holdpoint ask ship.json --journal ${url} --run work`;
  expect((await as("bot", `echo y | ${ask}`)).code).not.toBe(0);
  const [{ ref }] = JSON.parse((await as("lead", `holdpoint pending ${url} --json`)).stdout);
  expect((await as("bot", `holdpoint answer ${url} ${ref} yes`)).stderr).toContain("An agent's token cannot");
  expect(await as("lead", `holdpoint answer ${url} ${ref} yes`)).toMatchObject({ code: 0 });
  expect((await as("bot", ask)).code).toBe(0);
  expect((await as("lead", `holdpoint log ${url}`)).stdout).toContain("answered by lead");
});

for (const store of ["files", "Postgres"]) {
  describe(`two servers on ${store}`, { tags: [store === "Postgres" ? "postgres" : "long"] }, () => {
    async function twoServers() {
      const where = store === "files" ? folderWith() : (await scratchDatabase()).url;
      const tokens = await tokensIn(where);
      const servers = await Promise.all([serve(where), serve(where)]);
      return { where, servers, inboxes: servers.map(({ url }) => callersAt(url, tokens)) };
    }

    test("share requests, answers, sign-ins and revocations", async () => {
      const { where, inboxes } = await twoServers();
      const [one, other] = inboxes;
      const route = await one.raise(confirm);
      const waited = one.bot(`${route}?wait=50`);
      await vi.waitFor(async () => expect((await other.lead("/api/requests")).body.requests).toHaveLength(1), 30_000);
      const { headers } = await one.nobody("/api/sign-in", { secret: one.tokens.lead });
      const cookie = headers
        .get("set-cookie")
        .split(";")[0]
        .replace(/-\d+=/, `-${new URL(other.url).port}=`);
      await other.nobody(`${route}/answer`, { value: true }, { cookie });
      expect((await waited).body).toEqual({ state: "answered", value: true, by: "lead" });
      await holdpoint(".", ["token", "revoke", "lead", "--journal", where]);
      expect((await other.nobody("/api/me", undefined, { cookie })).status).toBe(401);
    });

    test("lose no answer that was acknowledged, when one is killed while answers race", async () => {
      const { servers, inboxes } = await twoServers();
      const [doomed, survivor] = inboxes;
      const routes = [];
      for (let index = 0; index < 30; index++) routes.push(await survivor.raise(confirm, `run-${index % 6}`));
      const acknowledged = routes.map(() => []);
      let untilKill = 8;
      async function answerAll(inbox, by, value) {
        const lanes = [0, 1, 2].map(async (lane) => {
          for (let index = lane; index < routes.length; index += 3) {
            const { status } = await inbox[by](`${routes[index]}/answer`, { value }).catch(() => ({ status: 0 }));
            if (status === 200) acknowledged[index].push({ state: "answered", value, by });
            if (inbox === doomed && --untilKill === 0) await servers[0].stop("SIGKILL");
          }
        });
        await Promise.all(lanes);
      }
      await Promise.all([answerAll(doomed, "lead", true), answerAll(survivor, "oncall", false)]);

      for (const [index, route] of routes.entries()) {
        const { body } = await survivor.bot(route);
        // An answer may have been stored just before its server died, and never acknowledged.
        const isUntold = acknowledged[index].length === 0 && body.by === "lead";
        if (!isUntold) expect(acknowledged[index]).toEqual([body]);
      }
    });
  });
}
