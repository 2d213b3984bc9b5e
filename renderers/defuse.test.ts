import { expect, test } from "vitest";
import { defuse, forges } from "./defuse.ts";

test.each([
  ...[
    "[B]",
    "[   B   ]",
    "[é]",
    "[>]",
    "[0123456789abcdef]",
    " \u00a0┃ ║ [B]",
    "\u0301[B]",
    "\u3000［B］",
    "\u2800[B]",
  ],
  ...["┏", "╔═", "╭", "+--", "+-+", "+- x", "----", "====", "____", "————", "╠════", "└┘", "╰─╯", "├━━┫"],
  ...["|a|", "│ a │", "┃ a\nb ║", "  | a |  "],
])("%j would pass for one of our lines", (line) => expect(forges(line)).toBe(true));

test.each([
  ...[
    "",
    " ",
    "a [B]",
    "Z",
    "0 [B]",
    "漢 [B]",
    "ж [B]",
    "- [B]",
    "[]",
    "[a b]",
    "[    B]",
    "[B    ]",
    "[0123456789abcdefg]",
  ],
  ...["+-1", "+ a", "--- a/x", "---", "├── src", "└─ a ┘", "| a", "ж | a |", "| a | b", "|"],
])("%j would not", (line) => expect(forges(line)).toBe(false));

test("the backslash goes after the indentation", () => {
  expect(["[B] x", "   [B] x", "  x"].map(defuse)).toEqual(["\\[B] x", "   \\[B] x", "  x"]);
});

test("no blank or mark before a forgery is taken for a letter", () => {
  expect(
    ["\u00a0", "\u0301", "\u2003", "\u3000", "\ua66f", "\ufe20"].map((blank) => forges(`${blank}[B]`)),
  ).not.toContain(false);
});
