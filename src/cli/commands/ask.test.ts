import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import * as pty from "node-pty";
import { describe, expect, test } from "vitest";
import { CLI, holdpoint } from "../../../tests/support/cli.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { SETTLING_MS } from "../../replies/keys/settling.ts";

const FILES = {
  plan: "type: validation\ntitle: The plan\nask: {question: Go on?, options: [{label: Go}, {label: Wait}]}",
  info: "type: info-only\ntitle: Done",
  should: "tier: SHOULD\nid: ship-qa\naction: Run QA",
  may: "tier: MAY\nid: ship-debate\naction: Debate",
  confirm: "tier: MUST\nid: ship-confirm\ncondition: you are sure",
  phrase: "tier: MUST\nid: ship-discard\ncondition: you type discard\nphrase: discard",
  gate: "tier: MUST\nid: ship-tests\ncondition: the tests pass\nrequires: [check]",
  env: "kind: choice\nid: env\nquestion: Where?\noptions: [staging, production]",
  "registry.yaml": "ship-qa: MUST\nship-confirm: {tier: MUST, requires: [check]}",
};

async function ask(args: string | string[], input = "", folder = folderWith(FILES)) {
  const { code, stdout, stderr } = await holdpoint(
    folder,
    ["ask", ...(typeof args === "string" ? args.split(" ") : args)],
    input,
  );
  expect(stdout).toMatch(code === 2 || code === 4 ? /^$/ : /^[^\n]+\n$/);
  return { code, stderr, outcome: stdout && JSON.parse(stdout) };
}

test.each([
  ["plan", "b\n", 0, { selected: "B", selectedLabel: "Wait" }],
  ["plan --expect A", "go\n", 0, { selected: "A" }],
  ["plan --expect A", "b\n", 1, { selected: "B" }],
  ["plan --expect A", "?\nA\n", 1, { selected: "free", freeText: "A" }],
  ["plan --defaults", "", 3, { status: "suspended" }],
  ["info", "", 0, null],
  ["should", "\n", 0, { id: "ship-qa", value: true }],
  ["should", "n\n", 1, { value: false }],
  ["should", "", 3, { status: "suspended", id: "ship-qa", ref: expect.any(String) }],
  ["should --defaults", "", 0, { value: true, by: "default" }],
  ["may --defaults", "", 1, { value: false }],
  ["confirm", "yes\n", 0, { id: "ship-confirm", value: true }],
  ["confirm", "no\n", 1, { status: "blocked" }],
  ["confirm --defaults", "\n", 3, { status: "suspended" }],
  ["gate --check true", "", 0, { value: true }],
  ["gate --check false", "y\nstop\n", 1, { status: "blocked" }],
  ["gate --check false --defaults", "", 3, { status: "suspended" }],
  ["phrase --check true", "yes\n", 3, { status: "suspended" }],
  ["phrase --check false", "discard\n", 3, { status: "suspended" }],
  ["env", "2\n", 0, { id: "env", value: "production", by: userInfo().username }],
])("%s, given %j, exits %i", async (args, input, code, outcome) => {
  expect(await ask(args, input)).toMatchObject({ code, outcome });
});

test.each([
  ["gate", 2, /gate:4: requires: .*--check/],
  ["should --check true", 2, /--check is only for a MUST/],
  ["plan --expect C", 2, /^holdpoint: --expect "C" is not an option/],
  ["should --registry registry.yaml", 2, /should:1: .*registered as MUST/],
  ["confirm --registry registry.yaml", 2, /has check, but none was given/],
  ["confirm --journal plan/j.jsonl", 4, /holdpoint: Cannot \w+ the journal/],
])("%s is refused, even with a yes waiting", async (args, code, message) => {
  expect(await ask(args, "y\n")).toMatchObject({ code, stderr: expect.stringMatching(message) });
});

describe("--check", () => {
  test("prints on stderr, and cannot read the replies", async () => {
    const { code, stderr } = await ask(["phrase", "--check", "cat; echo all $((1 + 1)) passed"], "discard\n");
    expect([code, stderr]).toEqual([0, expect.stringContaining("all 2 passed")]);
  });

  test("is run again on a retry", async () => {
    expect((await ask(["gate", "--check", "test -e tried || { touch tried; exit 7; }"], "r\n")).code).toBe(0);
  });

  test("never comes from a spec", async () => {
    const folder = folderWith({ gate: `${FILES.gate}\ncheck: touch ran` });
    expect((await ask("gate --check true", "", folder)).code).toBe(2);
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });
});

describe("with the spec on stdin", () => {
  test("and no terminal, it is still waiting", async () => {
    expect((await ask("-", FILES.should)).code).toBe(3);
  });

  test.each([
    ["b\r", 0, '"selected":"B"'],
    ["\u0003", 130, '"status":"cancelled"'],
  ])("%j is read from the terminal", async (keys, code, json) => {
    const env = { ...process.env, NO_COLOR: "1" };
    const terminal = pty.spawn("sh", ["-c", 'cat plan | "$0" "$1" ask -', process.execPath, CLI], {
      cwd: folderWith(FILES),
      env,
    });
    let screen = "";
    terminal.onData((data) => {
      screen += data;
    });
    const exited = new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode)));
    await expect.poll(() => screen).toContain("Wait");
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS + 20));
    terminal.write(keys);
    expect(await exited).toBe(code);
    await expect.poll(() => screen).toContain(json);
  });
});

test.each([[["should"]], [["gate", "--check", "echo started; exec sleep 60"]]])("SIGINT cancels %j", async (args) => {
  const child = spawn(process.execPath, [CLI, "ask", ...args], { cwd: folderWith(FILES) });
  const [stdout, exited] = [text(child.stdout), once(child, "exit")];
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect([(await exited)[0], JSON.parse(await stdout).status]).toEqual([130, "cancelled"]);
});

test("a breakpoint with a loose field named tier still prints its selection", async () => {
  const folder = folderWith({ plan: `${FILES.plan}\ntier: gold` });
  expect(JSON.parse((await holdpoint(folder, ["ask", "plan"], "b\n")).stdout)).toMatchObject({ selected: "B" });
});

test("a decomposition that waits at its second menu says what was chosen at its first", async () => {
  const folder = folderWith({ split: "type: decomposition\ntitle: Split" });
  const [modify, silent] = await Promise.all(
    ["b\n", ""].map((input) => holdpoint(folder, "ask split --expect B", input)),
  );
  expect([modify.code, JSON.parse(modify.stdout)]).toMatchObject([3, { selected: "B", status: "suspended" }]);
  expect(JSON.parse(silent.stdout)).not.toHaveProperty("selected");
});
