import { expect, test } from "vitest";
import { wrap } from "./wrap.ts";

test.each([
  ["breaks at spaces", "one two three", 7, ["one two", "three"]],
  ["starts a long word on its own line", "a bcdefgh", 4, ["a", "bcde", "fgh"]],
  ["lets Chinese run on", "a 一二三四五", 6, ["a 一二", "三四五"]],
  ["lets no other script run on", "a жжжжжжж", 5, ["a", "жжжжж", "жж"]],
  ["moves Chinese down whole if it fits there", "a 一二三 b", 6, ["a", "一二三", "b"]],
  ["lets a word run on that is one too wide", "a 一bcdef", 6, ["a 一bc", "def"]],
  [
    "looks for the end of that word no further than it must",
    "a 一 bc 一二三四",
    3,
    ["a", "一", "bc", "一", "二", "三", "四"],
  ],
  ["keeps a space that carries a mark", "ab \u0301cd", 2, ["ab", " \u0301c", "d"]],
  ["never splits a grapheme that fits", "👍🏽👍🏽👍🏽", 5, ["👍🏽👍🏽", "👍🏽"]],
  ["hangs under indentation", "  one two three", 10, ["  one two", "  three"]],
  ["keeps deep indentation that fits", "        ab", 10, ["        ab"]],
  ["gives up deep indentation that does not", "            abcdef", 10, ["    abcdef"]],
  ["keeps blank lines", "a\n\nb", 5, ["a", "", "b"]],
  ["gives one line for no text", "", 5, [""]],
  ["splits a grapheme that is wider than the line", `a${"🏽".repeat(3)}`, 4, ["a🏽", "🏽🏽"]],
])("%s", (_name, text, width, lines) => expect(wrap(text, width)).toEqual(lines));
