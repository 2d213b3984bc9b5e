import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { BUN, DENO } from "../../tests/runtimes/programs/index.ts";
import { CLI, execute, holdpoint, shell } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { COMMANDS } from "./commands.ts";
import { helpFor } from "./help.ts";

const FILES = {
  "sure.yaml": "kind: confirm\nquestion: Ship it?",
  "long.json": JSON.stringify({
    type: "info-only",
    title: "Long",
    data: { lines: Array.from({ length: 9000 }, (_, n) => `line ${n}`) },
  }),
};

test("--help lists the commands and warns of a breakpoint's exit code, and --version is the package's", async () => {
  const { code, stdout } = await holdpoint(".", "--help");
  expect(code).toBe(0);
  for (const name of Object.keys(COMMANDS)) expect(stdout).toContain(`\n  ${name} `);
  expect(stdout).toContain("needs --expect A");
  expect((await holdpoint(".", "ask -h")).stdout).toMatch(/^Usage: holdpoint ask SPEC.*--check CMD/s);
  expect((await holdpoint(".", "--version")).stdout).toBe(`${version}\n`);
});

test.each(Object.keys(COMMANDS))("the help for %s fits 80 columns", async (name) => {
  const { command } = await COMMANDS[name].load();
  expect(
    helpFor(name, command)
      .split("\n")
      .filter((line) => line.length > 80),
  ).toEqual([]);
});

test.each([
  [[], "Name a command"],
  [["rendr"], "Did you mean render?"],
  [["constructor"], "is not a command"],
  [["render"], "SPEC is missing"],
  [["render", "a", "b"], '"b" is one argument too many'],
  [["render", "a", "--widht", "9"], "Did you mean --width?"],
  [["render", "a", "--width", "1001"], "from 1 to 1000"],
  [["render", "a", "--format", "htm"], "Did you mean html?"],
  [["render", "no\u001b[2Jfile"], "no\\u001b[2Jfile: no such file"],
  [["ask", "a", "--check", ""], "--check needs a value"],
  [["ask", "a", "--check", "false", "--check", "true"], "--check is given twice"],
  [["ask", "a", "--key", "--defaults"], "--key needs a value"],
  [["ask", "a", "--details", "--fix it"], "write --details=TEXT"],
  [["ask", "a", "--yes"], 'no flag "--yes". See'],
  [["log", "--journal", "ops.jsonl"], "as an argument: holdpoint log [WHERE]"],
  [["ask", "a", "--defaults=false"], "--defaults takes no value"],
])("%j is bad usage", async (args, message) => {
  const { code, stdout, stderr } = await holdpoint(".", args);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^holdpoint: \P{Cc}+\n(\P{Cc}+\n)?$/u);
});

describe("pipes", () => {
  test("a slow reader gets all of a large output", async () => {
    const { stdout } = await shell(
      folderWith(FILES),
      "holdpoint render long.json 2>/dev/null | (sleep 0.5; tail -n 3)",
    );
    expect(stdout).toContain("line 8999");
  });

  test("a reader that leaves early ends it quietly, with the code that it would have had", async () => {
    const folder = folderWith(FILES);
    const drawn = await shell(folder, "set -o pipefail; holdpoint render long.json | head -n 1");
    expect(drawn.code).toBe(0);
    expect(drawn.stderr).not.toMatch(/holdpoint:|EPIPE/);
    expect((await shell(folder, "set -o pipefail; echo n | holdpoint ask sure.yaml 2>&1 | true")).code).toBe(1);
  });

  test.runIf(existsSync("/dev/full"))("output that cannot be written is a failure", async () => {
    expect((await shell(folderWith(FILES), "echo y | holdpoint ask sure.yaml >/dev/full")).code).toBe(4);
  });

  test("endless input is refused", async () => {
    expect(await shell(".", "yes 2>/dev/null | holdpoint render -")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("4 MiB"),
    });
  });
});

test.each([
  ["Deno", [DENO, "run", "-A"]],
  ["Bun", [BUN]],
])("%s gives what Node gives", { tags: ["runtimes"] }, async (_, command) => {
  const folder = folderWith({ ...FILES, "r.md": "|ID|Tier|\n|-|-|\n|a-b|MAY|" });
  const other = (args, input?) => execute([...command, CLI, ...args.split(" ")], folder, input);
  for (const args of ["render long.json", "lint --registry r.md .", "render none"]) {
    expect(await other(args)).toEqual(await holdpoint(folder, args));
  }
  const waiting = await other("ask sure.yaml --journal j.jsonl");
  expect(waiting.code).toBe(3);
  expect((await other("answer j.jsonl", "n\n")).code).toBe(0);
  expect((await other("ask sure.yaml --journal j.jsonl")).code).toBe(1);
});

test("every command accepts the drawing flags", async () => {
  expect(await holdpoint(".", "schema confirm --ascii --width 40 --locale fr")).toEqual(
    await holdpoint(".", "schema confirm"),
  );
});
