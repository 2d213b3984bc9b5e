// What the agents do where they would ask the person themselves.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { AGENTS } from "./agents.ts";
import { sceneFor } from "./scene.ts";

const POLICY = 'rules: [{ run: "touch free", tier: free }]\n';

test("Claude Code does not ask again after a yes, even under an ask rule, and still asks about a free call", async () => {
  const { shell } = AGENTS["claude-code"];
  const scene = await sceneFor("claude-code", ["touch free", "touch approved", "mkdir ruled"].map(shell), {
    "holdpoint.yaml": POLICY,
    ".claude/settings.json": JSON.stringify({ permissions: { ask: ["Bash(mkdir *)"] } }),
  });
  await scene.holdpoint("init", "claude-code");
  // With nobody at its prompt, whatever it would ask about is refused.
  const { ended } = scene.run(["claude", "--permission-mode", "default", "-p", "Go."]);
  await scene.answer("approved", "yes");
  await scene.answer("ruled", "yes");
  await ended;

  expect(scene.entries(), scene.model.results.join("\n")).toEqual(["approved", "holdpoint.yaml", "ruled"]);
});

test("Codex does not ask again after a yes, and still asks about a free call", async () => {
  const outsideSandbox = (cmd) => ({
    tool: "exec_command",
    input: { cmd, login: false, workdir: "sub", sandbox_permissions: "require_escalated", justification: "It writes." },
  });
  const calls = [
    ...["touch free", "touch ../approved", "touch original"].map(outsideSandbox),
    AGENTS.codex.write("patched"),
  ];
  const scene = await sceneFor("codex", calls, { "holdpoint.yaml": POLICY, "sub/kept": "" });
  await scene.holdpoint("init", "codex");
  const { ended } = scene.run(["codex", "exec", "--dangerously-bypass-hook-trust", "--sandbox", "read-only", "Go."]);
  await scene.answer("approved", "yes");
  await scene.answer("original", "--input", '{"command":"touch ../edited"}');
  await scene.answer("patched", "yes");
  await ended;

  expect(scene.entries(), scene.model.results.join("\n")).toEqual([
    "approved",
    "edited",
    "holdpoint.yaml",
    "patched",
    "sub",
  ]);
  expect(["sub/free", "sub/original"].map(scene.read)).toEqual([undefined, undefined]);
});

test("init says that Codex skips the hook until it is trusted, and Codex then runs it", async () => {
  const scene = await sceneFor("codex", [AGENTS.codex.shell("touch forbidden")], {
    "holdpoint.yaml": "otherwise: deny\n",
  });
  expect(await scene.holdpoint("init", "codex")).toContain("skips an untrusted hook");

  // Trusts each hook as /hooks does, by the hash that Codex gives for it.
  const { child, ended } = scene.start(["codex", "app-server"]);
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "0" } } });
  send({ id: 2, method: "hooks/list", params: { cwds: [scene.project] } });
  createInterface(child.stdout).on("line", (line) => {
    const { id, result } = JSON.parse(line);
    if (id !== 2) return;
    for (const { key, currentHash } of result.data[0].hooks)
      appendFileSync(join(scene.home, ".codex/config.toml"), `hooks.state."${key}".trusted_hash = "${currentHash}"\n`);
    child.stdin.end();
  });
  await ended;

  expect(await scene.holdpoint("init", "codex")).not.toContain("NOT GUARDED");
  await scene.run(AGENTS.codex.start.filter((each) => !each.includes("hook-trust"))).ended;
  expect(scene.model.results[0]).toContain("blocked by PreToolUse hook");
  expect(scene.read("forbidden")).toBeUndefined();
});
