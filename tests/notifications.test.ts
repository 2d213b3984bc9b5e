// Notifications as an operator meets them: from the built command, and from a mounted handler.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../src/index.ts";
import { fileJournal } from "../src/node/index.ts";
import { inboxHandler } from "../src/server.ts";
import { launchChromium } from "./support/browser.ts";
import { CLI, holdpoint } from "./support/cli.ts";
import { folderWith } from "./support/folder.ts";
import { eventually, startNtfy, startReceiver } from "./support/notified.ts";
import { startProcess, startServer } from "./support/served.ts";

const SECRET = `whsec_${btoa("a".repeat(32))}`;
const SESSION = "0b9f6c1e-52d7-4a38-9c40-7e1d2f3a4b5c";

const start = (folder, args, env = {}) =>
  startProcess([process.execPath, CLI, ...args], { HOME: folder, ...env }, folder);

const serve = (folder, flags, env) =>
  startServer([process.execPath, CLI, "serve", "inbox", "--port", "0", ...flags], { HOME: folder, ...env }, folder);

const ask = (file) =>
  run((ctx) => ctx.stop({ kind: "confirm", id: "ship-it", question: "Ship it?" }), { journal: fileJournal(file) });

test("the hook holds a call, ntfy tells of it, its link opens the page on a phone, and the command runs once", {
  tags: ["ntfy", "chromium"],
  timeout: 120_000,
}, async () => {
  const [ntfy, home, project] = [await startNtfy({ locked: true }), folderWith(), folderWith({ "shop/.keep": "" })];
  const token = async (args) => (await holdpoint(home, `token add ${args} --journal inbox`)).stdout.trim();
  const [agentToken, personToken] = [await token("builder --agent"), await token("lead")];
  const server = await serve(home, ["--notify", ntfy.url], { HOLDPOINT_NTFY_TOKEN: ntfy.token });
  const policy = join(folderWith({ "p.yaml": `journal: ${server.url}\nrules: []\notherwise: MUST\n` }), "p.yaml");
  const [cwd, command] = [join(project, "shop"), "echo hunter2 >> ran.txt"];

  /** Does what Claude Code does with a tool call: asks the hook, and runs the command if it is allowed. */
  async function callTool() {
    const hook = start(project, ["hook", "claude-code", "--policy", policy], { HOLDPOINT_TOKEN: agentToken });
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: "toolu_1" };
    hook.child.stdin.end(JSON.stringify({ hook_event_name: "PreToolUse", session_id: SESSION, cwd, ...call }));
    await hook.ended;
    const output = JSON.parse(hook.stdout).hookSpecificOutput;
    if (output.permissionDecision === "allow") execSync(command, { cwd });
    return output;
  }

  const held = callTool();
  const notification = await eventually(async () => {
    const [first] = await ntfy.events();
    expect(first).toMatchObject({ message: "Bash · from builder · in shop" });
    return first;
  });
  expect(JSON.stringify(notification)).not.toContain("hunter2");

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });
  await page.goto(notification.click);
  await page.getByLabel("Your token").fill(personToken);
  await page.getByRole("button", { name: "Sign in" }).tap();
  await page.locator(".card").getByText(command).first().waitFor();
  expect(existsSync(join(cwd, "ran.txt"))).toBe(false);

  // The page ignores a tap that comes just after the card has appeared, so it is repeated until it is taken.
  const press = (name) =>
    eventually(async () => {
      if (await page.locator(".result").isHidden())
        await page.getByRole("button", { name, exact: true }).tap({ timeout: 1000 });
      expect(await page.locator(".result h2").isVisible()).toBe(true);
    });
  await press("Yes");
  expect(await held).toMatchObject({ permissionDecision: "allow" });
  const withdrawal = { event: "message_delete", sequence_id: notification.sequence_id };
  await eventually(async () => expect(await ntfy.events()).toMatchObject([{}, withdrawal]));

  // That yes is spent. The same call is held and told of again, and its link opens with no second sign-in.
  const again = callTool();
  await page.goto(await eventually(async () => (await ntfy.events())[2].click));
  await press("No");
  expect(await again).toMatchObject({ permissionDecision: "deny" });
  expect(readFileSync(join(cwd, "ran.txt"), "utf8")).toBe("hunter2\n");
  expect(server.stdout + server.stderr).not.toContain(ntfy.token);
});

test("serve takes URLs from flags and the environment, prints none, and stops while a send hangs", async () => {
  const [hook, slack, hanging] = await Promise.all([200, 404, "hang"].map((outcome) => startReceiver(() => outcome)));
  const folder = folderWith();
  const flags = ["--notify", hook.url, "--notify", hanging.url, "--notify-first-line", "--notify-locale", "fr"];
  const server = await serve(folder, flags, {
    HOLDPOINT_NOTIFY: `slack+${slack.url}`,
    HOLDPOINT_WEBHOOK_SECRET: SECRET,
  });
  await ask(join(folder, "inbox", `codex-${SESSION}.jsonl`));
  await eventually(() => expect(hook.received.length && hanging.received.length).toBe(1));
  await eventually(() => expect(server.stderr).toMatch(/^holdpoint: Could not notify Slack at .*404\. Check the URL/m));
  const [{ body, headers }] = hook.received;
  expect(new Webhook(SECRET).verify(body, headers).data.text).toBe("confirm · de codex\n› Ship it?");
  expect(await server.stop("SIGTERM")).toBe(0);
  expect(server.stderr).toContain("add --url");
  expect(server.stdout + server.stderr).not.toMatch(/private-path|whsec_/);
});

test.each([
  ["--notify http://127.0.0.1:1/private-path", "HOLDPOINT_WEBHOOK_SECRET"],
  ["--notify ntfy+http://127.0.0.1:1/a http://127.0.0.1:1/private-path", "Put --notify before each URL."],
  ["--notify-first-line", "Add --notify URL."],
  ["--notify ntfy+http://127.0.0.1:1/a --notify-locale de", "takes en or fr"],
])("serve %s does not start, and gives the fix", async (flags, fix) => {
  const server = start(folderWith(), ["serve", "--port", "0", ...flags.split(" ")]);
  expect(await server.ended).toBeGreaterThan(1);
  expect([server.stdout, server.stderr]).toEqual(["", expect.stringContaining(fix)]);
  expect(server.stderr).not.toContain("private-path");
});

test("a mounted handler needs its address, and links to the page under its path", async () => {
  const [slack, folder, closing] = [await startReceiver(), folderWith(), new AbortController()];
  onTestFinished(() => closing.abort());
  const options = { folder, notify: [`slack+${slack.url}`], signal: closing.signal };
  expect(() => inboxHandler(options)).toThrow("url: is missing");
  inboxHandler({ ...options, url: "https://app.example/team/inbox/" });
  await ask(join(folder, "release.jsonl"));
  await eventually(() => expect(slack.received[0].body).toContain("<https://app.example/team/inbox/r/release/"));
});
