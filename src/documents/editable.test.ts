import { expect, test } from "vitest";
import { edited } from "./edit.ts";
import { parseEditable } from "./editable.ts";
import { member } from "./tree.ts";

test.each([
  ["a value that it quotes", "a\u202e: 1\na\u202e: 2", 'repeats the key "a\\u202e"'],
  ["the parser's own words", 'a: "\\\x1b[2J"', "\\u001b"],
])("a message cannot act on a terminal through %s", (_name, text, shown) => {
  expect(() => parseEditable({ name: "state.yaml", text })).toThrow(shown);
});

test.each(["first", "second", "third"])("a value shared through an anchor cannot be set by way of %s", (name) => {
  const text = "first: &all\n  step: { status: pending }\nsecond: *all\nthird: { <<: *all }\n";
  const document = parseEditable({ name: "state.yaml", text });
  const map = member(member(document.root, name), "step");
  expect(() => edited(document, [{ map, key: "status", value: "done" }])).toThrow("without changing other values");
});

test("a Markdown code fence is named as the cause", () => {
  expect(() => parseEditable({ name: "state.yaml", text: "```yaml\na: 1\n```\n" })).toThrow(/:1: .*code fence/);
});
