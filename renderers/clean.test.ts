import { expect, test } from "vitest";
import { HARD_WRITING } from "../property-tests/hard-text.ts";
import { clean } from "./clean.ts";

test.each([
  ["a carriage return", "rm -rf /\rls", "rm -rf /\\rls"],
  ["a backspace", "rm\b\bls", "rm\\x08\\x08ls"],
  ["a cursor move", "a\x1b[2Ab", "a\\x1B[2Ab"],
  ["a link", "\x1b]8;;https://example.com\x07docs", "\\x1B]8;;https://example.com\\x07docs"],
  ["a bidi override", "a\u202etxt.exe", "a\\u{202E}txt.exe"],
  ["a joiner in a Latin word", "ad\u200dmin", "ad\\u{200D}min"],
  ["text smuggled in tags", "ok\u{e0072}\u{e006d}", "ok\\u{E0072}\\u{E006D}"],
  ["text smuggled in selectors", "⚠\ufe0f\ufe0f\u{e0100}", "⚠\ufe0f\\u{FE0F}\\u{E0100}"],
  ["half of a pair", "\ud83d!", "\\u{D83D}!"],
  ["colour that joins a pair when it is dropped", "\ud83d\x1b[0m\ude80", "🚀"],
  ["colour", "\x1b[1;38:5:9mred\x1b[m", "red"],
  ["Windows line ends", "a\r\nb", "a\nb"],
  ["tabs", "\ta\t漢字\tb\nab\tc", "    a   漢字    b\nab  c"],
])("%s", (_name, text, shown) => expect(clean(text)).toBe(shown));

test.each(Object.entries(HARD_WRITING))("real writing is left alone: %s", (_name, text) => {
  expect(clean(text)).toBe(text);
});
