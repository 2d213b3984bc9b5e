import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { gemini } from "../../adapters/coding-agents/gemini.ts";
import { withHook, withoutHook } from "./settings.ts";

const line = { command: "holdpoint hook gemini --policy /p.yaml", timeout: 60, status: "Waiting" };
const added = (text, given = line) => withHook({ name: "settings.json", text }, gemini, given);
const removed = (text) => withoutHook({ name: "settings.json", text }, gemini);
const commandsIn = (text) => {
  const errors = [];
  const { BeforeTool } = parse(text, errors).hooks;
  expect(errors).toEqual([]);
  return BeforeTool.flatMap(({ hooks }) => hooks.map(({ command }) => command));
};

test.each([
  "{}",
  '{"a":1}',
  '{ "a": [1,2], "n": 12345678901234567890 }\n',
  '{\r\n\t"a": 1\r\n}\r\n',
  '// top\n{\n    "a": 1 // why\n    /* end */\n}\n',
  '{\n  "a": "x" // say "why"\n}\n',
  "{\n  // nothing yet\n}\n",
  '{ "hooks": { "AfterAgent": [] }, "z": "http://localhost" }',
  '{\n  "hooks": {\n    "BeforeTool": [\n      { "hooks": [{ "command": "lint" }] } // mine\n    ]\n  }\n}\n',
])("adding to %j is done once, and removing gives back every byte", (text) => {
  const once = added(text);
  expect(commandsIn(once).at(-1)).toBe(line.command);
  expect(added(once)).toBe(once);
  expect(removed(once)).toBe(text);
  expect(removed(added(once, { ...line, timeout: 9 }))).toBe(text);
});

test("an entry that was written by hand is replaced, and those beside it are kept", () => {
  const hooks = ["npx holdpoint hook gemini", "lint", "holdpoint hook gemini", "other hook gemini"];
  const text = JSON.stringify({
    hooks: { BeforeTool: [{ matcher: "x", hooks: hooks.map((command) => ({ command })) }] },
  });
  expect(commandsIn(added(text))).toEqual(["lint", "other hook gemini", line.command]);
});

test("removing does not pull a bracket into a comment", () => {
  const text =
    '{"hooks":{"BeforeTool":[{"hooks":[{"command":"lint"}, // "ours"\n{"command":"holdpoint hook gemini"}]}]}}';
  expect(commandsIn(removed(text))).toEqual(["lint"]);
});
