import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { launchChromium } from "../support/browser.ts";
import { POSTGRES, scratchDatabase } from "../support/database.ts";
import { folderWith } from "../support/folder.ts";
import { openPhone } from "../support/inbox-page.ts";
import { freePort } from "../support/notified.ts";
import { signInAtProvider, startProvider } from "../support/oidc.ts";
import { click, live, overflowing } from "../support/pages.ts";
import { readerOf } from "./reader.ts";

// In place of the system's own: it reads conf.d as Debian's does, and writes only in its folder.
const NGINX_CONF = `daemon off; pid nginx.pid; events {}
${process.getuid?.() === 0 ? "user root;" : ""}
http {
  access_log off;
  ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`).join(" ")}
  include conf.d/*.conf;
}`;

test("two members of a group approve a push through nginx, and nobody else can", async () => {
  expect(POSTGRES, "Run this under .ci/postgres.").toBeDefined();
  const [database, port, tlsPort] = [await scratchDatabase(), await freePort(), await freePort()];
  const url = `https://localhost:${tlsPort}`;
  const { issuer, clientId, clientSecret } = await startProvider(url);
  const etc = folderWith({ "nginx.conf": NGINX_CONF, "conf.d/.keep": "" });
  const nginx = `nginx -p ${etc} -c nginx.conf -e stderr`;
  const reader = readerOf("docs/recipes/team-inbox.md", {
    "7417": `${port}`,
    "listen 443": `listen 127.0.0.1:${tlsPort}`,
    "npm install --global": "npm install --global --prefix ~/.local",
    "postgres://holdpoint@db.example.com/holdpoint": database.url,
    "CLIENT-ID": clientId,
    "CLIENT-SECRET": clientSecret,
    "https://id.example.com": issuer,
    "https://inbox.example.com": url,
    "inbox.example.com": "localhost",
    "/etc/ssl/inbox": etc,
    "/etc/nginx": etc,
    "sudo nginx": nginx,
    "sudo cp": "cp",
  });
  reader.env.PATH = [join(reader.home, ".local/bin"), reader.env.PATH, "/usr/sbin"].join(delimiter);
  // The test runner's would let the command find this checkout's pg.
  reader.env.NODE_PATH = "";
  await reader.run("install");

  await reader.shell(
    `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost \
      -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem`,
    { cwd: etc },
  );
  const certificate = join(etc, "fullchain.pem");
  Object.assign(reader.env, { CURL_CA_BUNDLE: certificate, NODE_EXTRA_CA_CERTS: certificate });
  reader.save("inbox.env", "start.sh", "inbox.conf");
  let server = reader.start("serve");
  await server.prints(/Serving/);
  expect(statSync(join(reader.folder, "inbox.env")).mode & 0o777).toBe(0o600);
  reader.startShell(nginx);
  await vi.waitFor(() => readFileSync(join(etc, "nginx.pid")), 30_000);
  await reader.run("proxy");
  await vi.waitFor(async () => expect((await reader.run("health")).stdout).toBe('{"ok":true}'), 30_000);

  // The agent's side has a folder of its own, and only the token.
  const token = (await reader.run("token")).stdout.trim();
  const project = join(reader.home, "agent");
  mkdirSync(project);
  writeFileSync(join(project, "holdpoint.yaml"), reader.block("file=holdpoint.yaml"));
  const guard = (secret) =>
    reader.startShell(reader.block("step=guard").replace("AGENT-TOKEN", secret), { cwd: project });
  expect(await guard("hp_wrong").ended).toMatchObject({ stderr: expect.stringContaining("unknown or revoked") });
  const guarded = await guard(token).ended;
  expect(guarded).toMatchObject({ code: 0, stdout: expect.stringContaining(`People answer at:\n  ${url}\n`) });
  const [hook] = JSON.parse(readFileSync(join(project, ".claude/settings.json"), "utf8")).hooks.PreToolUse[0].hooks;
  /** Runs the hook as Claude Code does before a tool, and gives its decision. */
  async function beforeTool(tool_name, tool_input) {
    const event = { hook_event_name: "PreToolUse", session_id: "one", cwd: project, tool_name, tool_input };
    const input = JSON.stringify({ ...event, tool_use_id: crypto.randomUUID() });
    const { ended } = reader.startShell(hook.command, { cwd: project, input, env: { HOLDPOINT_TOKEN: token } });
    return JSON.parse((await ended).stdout || "{}").hookSpecificOutput;
  }

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  async function signedIn(name, address = url) {
    const page = await openPhone(browser, { ignoreHTTPSErrors: true });
    await signInAtProvider(page, `${name}@example.com`, async () => {
      await page.goto(address);
      await page.getByText("Continue with single sign-on").click();
    });
    return page;
  }
  const fromPage = (page, path, body?) =>
    page.evaluate(
      async ([path, body]) => {
        const post = body && { method: "POST", headers: { "content-type": "application/json" }, body };
        const response = await fetch(path, post);
        return { status: response.status, ...(await response.json()) };
      },
      [path, JSON.stringify(body)],
    );

  // The list is open before the agent asks, so the request reaches it as an event through the proxy.
  const lead = await signedIn("lead");
  await lead.locator(".connection:not(:empty, .lost)").waitFor();
  expect(await lead.context().cookies(url)).toContainEqual(
    expect.objectContaining({ name: `holdpoint-session-${tlsPort}`, secure: true }),
  );
  const pushed = beforeTool("Bash", { command: "git push origin main" });
  await lead.getByRole("link", { name: /git push origin main/ }).click();
  await click(lead, "Yes");
  await lead.getByRole("heading", { name: "Your yes is counted" }).waitFor();
  expect(await overflowing(lead)).toEqual([]);
  const address = lead.url();
  const route = new URL(address).pathname.replace(/^\/r\/([^/]+)/, "/api/runs/$1/requests");

  // No second yes comes from the same person, from outside the group, or from outside the team.
  expect((await fromPage(lead, `${route}/answer`, { value: true })).error.message).toMatch(/already approved/);
  const intern = await signedIn("intern", address);
  await intern.getByText("is not one of its approvers").waitFor();
  expect(await live(intern).count()).toBe(0);
  expect((await fromPage(intern, `${route}/answer`, { value: true })).status).toBe(403);
  const stranger = await signedIn("stranger", address);
  await stranger.getByText("This account may not use this inbox").waitFor();
  expect((await fromPage(lead, route)).state).toBe("open");
  expect(await Promise.race([pushed, "waiting"])).toBe("waiting");

  // The first yes, the sign-ins and the agent's wait all outlast the server.
  await server.stop();
  server = reader.start("serve");
  await server.prints(/Serving/);
  const oncall = await signedIn("oncall", address);
  await click(oncall, "Yes");
  expect(await pushed).toMatchObject({ permissionDecision: "allow" });
  await oncall.getByRole("heading", { name: /Approved/ }).waitFor();

  await lead.goto(url);
  const refused = beforeTool("Bash", { command: "git push origin next" });
  await lead.getByRole("link", { name: /git push origin next/ }).click();
  await click(lead, "No, because…");
  await live(lead).getByRole("textbox").fill("Wait for the review.");
  await lead.keyboard.press("Enter");
  expect(await refused).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining("Wait for the review."),
  });

  // A call that is larger than nginx takes by default, which nobody answers.
  await reader.shell("sed -i.before 's/^deadline: 4h/deadline: 1s/' holdpoint.yaml", { cwd: project });
  expect(
    await beforeTool("Write", { file_path: join(project, "data.txt"), content: "x".repeat(2 ** 21) }),
  ).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringMatching(/deadline|expired|in time/),
  });

  await reader.run("revoke");
  expect((await fromPage(oncall, "/api/me")).status).toBe(401);
  expect(reader.unused()).toEqual([]);
});
