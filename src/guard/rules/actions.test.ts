import { expect, test } from "vitest";
import { expectEach, expectOnly, pretendDisk } from "../../../tests/support/pretend-disk.ts";
import { actionsOf } from "./actions.ts";

const actions = (tool: string, input) => actionsOf({ tool, input, cwd: "/app" }, pretendDisk());
const wordsIn = (tool: string, input) => actions(tool, input).flatMap(({ words }) => words.map(({ value }) => value));

test("a tool may change the file that it names, unless its name starts with a word for reading", () => {
  expectOnly(
    (tool) => wordsIn(tool, { path: "a" }).length > 0,
    ["move", "thread", "ready", "search_and_replace", "get__move", "mcp__list__move", "mcp_a_b_read"],
    ["Read", "list_files", "mcp__files__read_file", "mcp_files_get"],
  );
});

test("the files of a tool are in the arguments whose names say so", () => {
  const input = { to: "a", sourcePaths: ["b", 1], total: "c", photo: "d", text: "e" };
  expect([wordsIn("move", input), wordsIn("move", "a"), wordsIn("move", undefined)]).toEqual([["a", "b"], ["a"], []]);
});

test("any argument may name the file of an editor whose call cannot be read", () => {
  expect(actions("Write", { where: "a" })).toMatchObject([{ unknown: true, words: [{ value: "a" }] }]);
});

test("each way that a tool might read a path counts", () => {
  expectEach((path) => actions("Write", { path, content: "" }).map((each) => each.path.value), {
    a: ["/app/a"],
    "~/a": ["/app/~/a", "/home/a"],
    "a/../b": ["/app/a/../b", "/app/b"],
    "C:\\a\\b": ["C:/a/b"],
    "a\\C:\\b": ["/app/a\\C:\\b"],
  });
});

test("a line is known only if Bash or its like runs it, in the usual environment", () => {
  const isUnknown = (more) => actions("Bash", { command: "ls", ...more }).some(({ unknown }) => unknown);
  expectOnly(
    (shell) => isUnknown({ shell }),
    ["fish", "./bash", "shx", "/tmp/bin/sh"],
    ["sh", "/bin/bash", "/usr/bin/zsh"],
  );
  expect([{ env: {} }, { environment: {} }, { env: null, shell: null }].map(isUnknown)).toEqual([true, true, false]);
  expect(wordsIn("PowerShell", { command: "del a\\b" })).toContain("del a/b");
});

test("a line that does nothing is still a use of its tool", () => {
  expect(actions("Bash", { command: "# nothing" })).toMatchObject([{ text: "Bash", words: [] }]);
});
