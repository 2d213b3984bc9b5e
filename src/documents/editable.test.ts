import { expect, test } from "vitest";
import { parseEditable } from "./editable.ts";

test.each([
  ["a value that it quotes", "a\u202e: 1\na\u202e: 2", 'repeats the key "a\\u202e"'],
  ["the parser's own words", 'a: "\\\x1b[2J"', "\\u001b"],
])("a message cannot act on a terminal through %s", (_name, text, shown) => {
  expect(() => parseEditable({ name: "state.yaml", text })).toThrow(shown);
});
