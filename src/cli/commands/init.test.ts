import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectWith } from "../../../tests/support/hook.ts";
import { servedInbox } from "../../../tests/support/served.ts";

function scene(files = {}) {
  const made = projectWith(files);
  return { ...made, read: (file) => readFileSync(join(made.project, file), "utf8") };
}

test.each([
  ["claude-code", ".claude/settings.json"],
  ["codex", ".codex/hooks.json"],
  ["gemini", ".gemini/settings.json"],
])("%s: a second run changes nothing, and --remove leaves the folder empty", async (agent, file) => {
  const { holdpoint, read, project } = scene();
  const first = await holdpoint("init", agent);
  expect(first).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/Next: .*\n.* answer --watch\n$/) });
  const written = [read(file), read("holdpoint.yaml")];
  expect(written[0]).toMatch(/if this waits, answer in another terminal with: .* answer"/);
  expect((await holdpoint("init", agent)).stdout).toContain("already in");
  expect([read(file), read("holdpoint.yaml")]).toEqual(written);
  expect(await holdpoint("init", agent, "--remove")).toMatchObject({ code: 0 });
  expect(readdirSync(project)).toEqual([]);
});

test("several agents can be set up against one inbox, and are told that people answer there", async () => {
  const { url, tokens } = await servedInbox();
  for (const HOLDPOINT_TOKEN of [tokens.bot, tokens.rival]) {
    const { holdpoint } = projectWith({ "holdpoint.yaml": `journal: ${url}\nrules: []\n` }, { HOLDPOINT_TOKEN });
    expect(await holdpoint("init", "claude-code")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`People answer at:\n  ${url}\n`),
    });
  }
});

test("the policy that it writes frees the everyday, and holds the rest", async () => {
  const { holdpoint } = scene();
  expect((await holdpoint("init", "claude-code")).stdout).not.toContain("holdpoint.yaml:");
  const tiers = {
    "git status && git diff --stat | head -5 > notes.txt": "free",
    "git log --output=../x": "SHOULD",
    "echo x > ../x": "SHOULD",
    "npm test": "SHOULD",
    "echo x > .git/hooks/pre-commit": "MUST",
    "rm -rf build": "MUST",
    "git push": "MUST",
    "git push origin main -f": "deny",
  };
  for (const [line, tier] of Object.entries(tiers))
    expect(JSON.parse((await holdpoint("explain", "--json", line)).stdout).tier, line).toBe(tier);
});

test("--remove keeps a policy that another agent uses, or that was changed", async () => {
  const { holdpoint, project } = scene();
  for (const args of [["codex"], ["gemini"], ["codex", "--remove"]]) await holdpoint("init", ...args);
  expect(readdirSync(project)).toEqual([".gemini", "holdpoint.yaml"]);
  const own = scene({ "holdpoint.yaml": "otherwise: MUST\n" });
  for (const args of [[], ["--remove"]]) await own.holdpoint("init", "codex", ...args);
  expect(own.read("holdpoint.yaml")).toBe("otherwise: MUST\n");
});

test("it keeps a link to the settings, and their mode", async () => {
  const { holdpoint, project, read } = scene({ "shared.json": '{ "model": "x" }' });
  chmodSync(join(project, "shared.json"), 0o600);
  mkdirSync(join(project, ".claude"));
  symlinkSync("../shared.json", join(project, ".claude/settings.json"));
  await holdpoint("init", "claude-code");
  expect(lstatSync(join(project, ".claude/settings.json")).isSymbolicLink()).toBe(true);
  expect(statSync(join(project, "shared.json")).mode & 0o777).toBe(0o600);
  expect(read("shared.json")).toContain("PreToolUse");
});

test("a policy at an awkward path passes the test run, and no agent can expand a part of it", async () => {
  const { holdpoint, read } = scene();
  expect(await holdpoint("init", "gemini", "--policy", "it's $HOME `x`/p.yaml")).toMatchObject({ code: 0 });
  expect(read(".gemini/settings.json")).not.toContain("$HOME");
});

describe("it adds no hook", () => {
  test.each([
    [{ "holdpoint.yaml": "rules:\n  - { rum: ls, tier: free }\n" }, 2, "holdpoint.yaml:2"],
    [{ "holdpoint.yaml": "journal: file/runs\n", file: "" }, 4, "failed its test"],
  ])("with %j", async (files, code, cause) => {
    const { holdpoint, project } = scene(files);
    expect(await holdpoint("init", "codex")).toMatchObject({ code, stderr: expect.stringContaining(cause) });
    expect(existsSync(join(project, ".codex"))).toBe(false);
  });

  test.each(['{\n"a": }', '{\n"hooks": [] }', '{ "hooks": {},\n"hooks": {} }'])("to the settings %j", async (text) => {
    const { holdpoint, project, read } = scene({ ".codex/hooks.json": text });
    expect(await holdpoint("init", "codex")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("hooks.json:2"),
    });
    expect([read(".codex/hooks.json"), readdirSync(project)]).toEqual([text, [".codex"]]);
  });
});

describe("it says where the agent would skip the hook", () => {
  test.each([
    ["claude-code", { ".claude/settings.json": "{\n// mine\n}" }, 1, "settings.json:2 has a comment"],
    [
      "claude-code",
      { ".claude/settings.local.json": '{"disableAllHooks":true}' },
      1,
      "local.json sets disableAllHooks",
    ],
    ["codex", { ".codex/config.toml": "[features]\nhooks = false\n" }, 1, "sets hooks = false"],
    ["codex", {}, 0, "skips an untrusted hook"],
    ["gemini", { ".gemini/settings.json": '{"hooksConfig":{"enabled":false}}' }, 1, "hooksConfig.enabled"],
    ["gemini", { ".gemini/settings.json": "{\n// mine\n}" }, 0, "untrusted folder"],
  ])("%s with %j", async (agent, files, code, said) => {
    expect(await scene(files).holdpoint("init", agent)).toMatchObject({ code, stdout: expect.stringContaining(said) });
  });

  test.each([
    ["2.1.294", true],
    ["2.1.295", false],
    ["2.10.0", false],
  ])("Claude Code %s is old: %s", async (version, isOld) => {
    const { holdpoint, project } = scene({ "bin/claude": `#!/bin/sh\necho '${version} (Claude Code)'\n` });
    chmodSync(join(project, "bin/claude"), 0o755);
    expect((await holdpoint("init", "claude-code")).stdout.includes("is old")).toBe(isOld);
  });
});
