import { expect, test } from "vitest";
import { limitsFault } from "./limits.ts";

test("a card judges a sentence against a pattern of nested repeats", () => {
  const sentence = "Please deploy the new release to the staging cluster before noon";
  const limits = { pattern: "^(\\w+\\s?)*$" };
  expect(limitsFault(sentence, limits, "en")).toBeUndefined();
  expect(limitsFault(`${sentence}!`, limits, "en")).toContain("format");
});
