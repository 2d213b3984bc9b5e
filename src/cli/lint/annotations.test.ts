import { expect, test } from "vitest";
import { annotationsIn } from "./annotations.ts";

const found = (text) => annotationsIn("a.md", text).map(({ line, tier, id }) => `${line} ${tier} ${id}`);

test.each([
  "<!-- checkpoint:MUST ship-tests -->",
  "1. Run them. <!-- checkpoint:MUST ship-tests --> Then go on.",
  "<!-- checkpoint:MUST ship-tests — enforced by the release job -->",
  "<!-- checkpoint:MUST ship-tests: see below -->",
  "<!--checkpoint:MUST ship-tests-->",
  "<!--  Checkpoint: must\t`ship-tests`  -->",
  "<!--\r\ncheckpoint:MUST ship-tests\r\n-->",
])("%j is an annotation", (text) => {
  expect(found(text)).toEqual(["1 MUST ship-tests"]);
});

test("each has its own line, in a fence or beside another", () => {
  const text =
    "a\r\n```\r\n<!-- checkpoint:MAY a-b -->\r\n```\r\n<!--checkpoint:MAY a-c--><!--checkpoint:SHOULD a-d-->";
  expect(found(text)).toEqual(["3 MAY a-b", "5 MAY a-c", "5 SHOULD a-d"]);
});

test.each([
  "MUST [id]",
  "TIER id",
  "TIER ship-tests",
  "MAY <id>",
  "MAY {command}-{noun}",
  "SHOULD id",
  "MUST ...",
  "MUST|SHOULD|MAY x",
])("%s is a template", (text) => {
  expect(found(`<!-- checkpoint:${text} -->`)).toEqual([]);
});

test("one with no id counts, unless prose is quoting the form", () => {
  expect(found("<!-- checkpoint:MUST -->\nWrite `<!-- checkpoint:MUST -->`.")).toEqual(["1 MUST "]);
});
