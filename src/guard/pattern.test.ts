import { expect, test } from "vitest";
import { isLinear } from "./pattern.ts";

test.each(["^[a-z]+$", "^v?\\d+\\.\\d+\\.\\d+$", "^\\d{4}-\\d{2}$", "^[A-Z]{2,5}-\\d+", "^[^@]+@.+$", "^é*x"])(
  "%s is taken",
  (pattern) => expect(isLinear(pattern)).toBe(true),
);

test.each([
  "^(a+)+$",
  "^a*a*b",
  "^a+b?a+$",
  "^a+b{0}a+$",
  "^\\w+\\d+$",
  "^.*,.*x",
  "^a+\\x61+$",
  "^a+.a+$",
  "a+$",
  "^a|a+$",
  "^a?a?aa",
  "^[a]+[a]+$",
  "^a+?a+$",
])("%s is refused", (pattern) => expect(isLinear(pattern)).toBe(false));
