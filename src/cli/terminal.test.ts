import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, execute, holdpoint, shell } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { startPty } from "../../tests/support/pty.ts";

const gate = "tier: MUST\nid: push-gate\ncondition: the push is wanted\n";

test("a piped yes passes, and is recorded as piped", async () => {
  const folder = folderWith({ gate });
  expect((await holdpoint(folder, "ask gate --journal j.jsonl", "y\n")).code).toBe(0);
  expect((await holdpoint(folder, "log j.jsonl")).stdout).toContain("via: pipe");
});

test("with --tty and no terminal, each command waits, whatever is piped in", async () => {
  const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");
  const folder = folderWith({
    gate,
    "state.yaml": example("flows/brainstorm.yaml"),
    "progress.yaml": example("flows/progress.yaml"),
  });
  for (const command of [
    "ask gate --journal j.jsonl",
    "answer j.jsonl",
    "finish state.yaml",
    "orchestrate progress.yaml --mode manual",
  ]) {
    const { code, stderr } = await holdpoint(folder, `${command} --tty`, "y\n");
    expect([command, code, stderr]).toEqual([command, 3, expect.stringMatching(/no terminal|pas de terminal/)]);
  }
  expect((await holdpoint(folder, "answer j.jsonl r0123456789ab y --tty")).stderr).toContain("Leave out REPLY");
});

describe("in a git pre-push hook", () => {
  const PUSH = ["git", "push", "-q", "../remote", "HEAD:refs/heads/main"];

  async function repository(redirect = "") {
    const folder = folderWith({ gate });
    const commit =
      "git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm first --allow-empty";
    await shell(
      folder,
      `git init -q --bare remote && git init -q work && cd work && git config core.hooksPath .. && ${commit}`,
    );
    const hook = join(folder, "pre-push");
    writeFileSync(
      hook,
      `#!/bin/sh\n"${process.execPath}" "${CLI}" ask ../gate --tty --journal ../j.jsonl ${redirect}\n`,
    );
    chmodSync(hook, 0o755);
    const pushed = async () => (await shell(folder, "git -C remote branch")).stdout.includes("main");
    return { folder, cwd: join(folder, "work"), pushed };
  }

  test.each([
    ["y", true, ""],
    ["n", false, "2>/dev/null"],
  ])("%s at the terminal decides the push", async (key, goes, redirect) => {
    const { folder, cwd, pushed } = await repository(redirect);
    using pty = startPty(PUSH[0], PUSH.slice(1), { cwd });
    await pty.waitFor("Enter confirm");
    await pty.answer(`${key}\r`);
    expect([(await pty.exited).exitCode === 0, await pushed()]).toEqual([goes, goes]);
    expect((await holdpoint(folder, "log j.jsonl")).stdout).toContain("via: terminal");
  });

  test("with no terminal, git's own input is no reply, and nothing is pushed", async () => {
    const { cwd, pushed } = await repository();
    const { stdout, stderr } = await execute(PUSH, cwd);
    expect(stdout + stderr).toContain('"suspended"');
    expect(stderr).not.toContain("refs/heads");
    expect(await pushed()).toBe(false);
  });
});
