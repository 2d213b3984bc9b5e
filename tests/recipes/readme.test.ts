import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/browser.ts";
import { openPhone } from "../support/inbox-page.ts";
import { click } from "../support/pages.ts";
import { readerOf } from "./reader.ts";

function readme() {
  return readerOf("README.md", {
    "--global": "--global --prefix ~/.local",
    "holdpoint serve": "holdpoint serve --port 0",
  });
}

test("a coding agent's call waits until it is approved on a phone", async () => {
  const reader = readme();
  const [link] = await reader.start("guard").prints(/http:\S+#sign-in=\w+/);
  const { hooks } = JSON.parse(readFileSync(join(reader.folder, ".claude/settings.json"), "utf8"));
  const call = { tool_name: "Bash", tool_input: { command: "npm install left-pad" }, tool_use_id: "call-1" };
  const event = { hook_event_name: "PreToolUse", session_id: "one", cwd: reader.folder, ...call };
  const hook = reader.shell(hooks.PreToolUse[0].hooks[0].command, { input: JSON.stringify(event) });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await openPhone(browser);
  await page.goto(link);
  await page.getByRole("link", { name: /npm install left-pad/ }).click();
  await click(page, "Yes");
  expect(JSON.parse((await hook).stdout).hookSpecificOutput.permissionDecision).toBe("allow");
});

test("the embedded program goes on from where it stopped", async () => {
  const reader = readme();
  await reader.run("install");
  reader.save("release.mts");
  expect((await reader.run("embed", { input: "production\n" })).stdout).toBe("suspended\n");
  expect((await reader.run("embed", { input: "production\n" })).stdout).toBe("done\n");
});

test.each([
  ["yes\n", true],
  ["no\n", false],
  ["\n", false],
  ["", false],
])("a shell script goes on only after a yes: %j", async (input, goesOn) => {
  const { stdout, code } = await readme().start("gate", { input }).ended;
  expect([stdout.includes("publishing"), code === 0]).toEqual([goesOn, goesOn]);
});
