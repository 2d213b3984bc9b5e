import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { digestOf } from "./digest.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test.each(["a", "é", "🚀"])("a text of %s has the right digest, whether or not it fits the reused buffer", (letter) => {
  for (let padding = 4084; padding < 4100; padding++) {
    const text = "x".repeat(padding) + letter.repeat(2);
    expect(digestOf(text)).toBe(sha256(JSON.stringify(text)));
    expect(digestOf(letter)).toBe(sha256(JSON.stringify(letter)));
  }
});

test("a volatile path can name an item of a list, or a member of one", () => {
  const value = { list: [{ at: 1, b: 2 }, "gone", 3], a: null };
  expect(digestOf(value, ["list.0.at", "list.1"])).toBe(sha256('{"a":null,"list":[{"b":2},3]}'));
});
