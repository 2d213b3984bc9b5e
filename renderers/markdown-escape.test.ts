import { expect, test } from "vitest";
import { escapeInline, escapeLines } from "./markdown-escape.ts";

test.each([
  ["`a` *b* [c] <d ~e |", "\\`a\\` \\*b\\* \\[c\\] \\<d \\~e \\|"],
  ["_a b_ 1_2", "\\_a b\\_ 1_2"],
  ["a\\ b\\1", "a\\\\ b\\1"],
  ["&amp; &#35; &a b", "\\&amp; \\&#35; &a b"],
  ["$x $5 $ x", "\\$x $5 $ x"],
  ["https://a.b //c d/e", "https\\://a.b \\//c d/e"],
  ["WWW.a b.c", "WWW\\.a b.c"],
  ["a@b @c", "a\\@b @c"],
  ["mailto:a xmpp:b c:d", "mailto\\:a xmpp\\:b c:d"],
  [" a\nb ", "a b"],
  ["a ", "a"],
  ["a*", "a\\*"],
  ["a*b", "a\\*b"],
  ["*", "\\*"],
])("inside a line, %j is written %j", (text, written) => expect(escapeInline(text)).toBe(written));

test.each([
  ["# a", ["\\# a"]],
  ["> a", ["\\> a"]],
  ["- a\n+ b\n-1\n-$2", ["\\- a\\", "\\+ b\\", "-1\\", "-$2"]],
  ["a\n===\n:-\n:a", ["a\\", "\\===\\", "\\:-\\", ":a"]],
  ["12. a\n1)\n1.5\nv1. a", ["12\\. a\\", "1\\)\\", "1.5\\", "v1. a"]],
  ["a\n\n  b \n \nc \n", ["a\\", "\\", "&nbsp;&nbsp;b\\", "\\", "c"]],
  ["", [""]],
  ["[B]", ["\\\\\\[B\\]"]],
])("as lines, %j is written %j", (text, written) => expect(escapeLines(text)).toEqual(written));

test("only the first line is safe from forging behind a lead of ours", () => {
  expect(escapeLines("[B]\n[C]", true)).toEqual(["\\[B\\]\\", "\\\\\\[C\\]"]);
});
