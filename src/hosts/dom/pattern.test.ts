import { expect, test } from "vitest";
import { patternInWords } from "./pattern.ts";

test.each([
  [String.raw`^v\d+\.\d+$`, "“v”, then 1 or more digits, then “.”, then 1 or more digits"],
  [String.raw`^[A-Z]{2,5}-\d{4}$`, "2 to 5 capital letters, then “-”, then 4 digits"],
  ["^[a-z][a-z0-9.-]*$", "1 lower-case letter, then any number of lower-case letters, digits, “.” or “-”"],
  ["^(?:feat|fix): ", "starts with “feat” or “fix”, then “: ”"],
  ["^https?://", "starts with “http”, then an optional “s”, then “://”"],
  [String.raw`\.md$`, "ends with “.md”"],
  [String.raw`\d{3,}\$`, "contains 3 or more digits, then “$”"],
])("%s is said in words", (pattern, words) => expect(patternInWords(pattern, "en")).toBe(words));

test("French has its own words", () => {
  expect(patternInWords(String.raw`^\d{6}$`, "fr")).toBe("6 chiffres");
});

test.each([
  "^a|b$",
  "^[^a]$",
  "^(?!a).$",
  String.raw`^\p{L}+$`,
  String.raw`(a)\1`,
  "^(a+)+$",
  "^(a|)$",
  "a+?",
  String.raw`[\--9]`,
  "^$",
])("%s is left undescribed, and not described wrongly", (pattern) =>
  expect(patternInWords(pattern, "en")).toBeUndefined(),
);
