import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { canUseTool, preToolUse } from "../../dist/claude.js";
import { scriptedHost } from "../../dist/testing.js";
import { folderWith } from "../support/folder.ts";
import { runAgent } from "./sdk-agent.ts";

/** The SDK's real agent is told to make a file. Gives the files that were made, and what its model read. */
async function touch(guarding, options = {}) {
  const dir = folderWith();
  const host = scriptedHost();
  const hooks = { PreToolUse: [preToolUse({ host, policy: { Bash: "MUST" }, ...guarding })] };
  const told = await runAgent(dir, ["Bash", { command: "touch asked" }], {
    hooks,
    canUseTool: canUseTool({ host }),
    ...options,
  });
  return { told, made: readdirSync(dir).filter((name) => !name.startsWith(".")) };
}

const editing = (command) => ({ host: scriptedHost([{ value: true, input: { command } }]) });

test("an edit runs, even if an ask rule sends it on to canUseTool, and the model is told", async () => {
  const { made, told } = await touch(editing("touch edited"), { settings: { permissions: { ask: ["Bash"] } } });
  expect(made).toEqual(["edited"]);
  expect(told).toMatch(/The person edited this call to Bash.*touch edited/);
});

test("an edit that the tool's schema refuses runs nothing", async () => {
  expect(await touch(editing(5))).toEqual({ made: [], told: expect.stringContaining("schema") });
});

test("a no reaches the model with its reason", async () => {
  const host = scriptedHost([{ value: false, note: "Use a branch" }]);
  expect(await touch({ host })).toEqual({ made: [], told: expect.stringContaining("Use a branch") });
});

test("a call that nobody was asked about still gets the SDK's own prompt", async () => {
  const own = vi.fn(async () => ({ behavior: "deny", message: "No" }));
  const policy = { Bash: { tier: "MUST", requires: ["check"], check: () => true } };
  expect((await touch({ policy }, { canUseTool: own })).made).toEqual([]);
  expect(own).toHaveBeenCalledOnce();
});
