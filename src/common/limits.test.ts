import { expect, test } from "vitest";
import { render } from "../index.ts";
import { digestOf } from "../journal/digest.ts";
import { MAX_BYTES, toJson } from "./limits.ts";

const nested = (depth) => (depth > 0 ? [nested(depth - 1)] : 1);
const limit = expect.objectContaining({ code: "limit" });

test("size is counted in bytes, up to 4 MiB exactly", () => {
  expect(toJson("x".repeat(MAX_BYTES - 2), "spec")).toHaveLength(MAX_BYTES - 2);
  expect(() => toJson("x".repeat(MAX_BYTES - 1), "spec")).toThrow(limit);
  expect(() => toJson("語".repeat(MAX_BYTES / 3), "spec")).toThrow(limit);
});

test("a value that is referred to many times counts each time", () => {
  const bomb = Array.from({ length: 20 }).reduce((inner) => Array(9).fill(inner), "x");
  expect(() => toJson(bomb, "spec")).toThrow(limit);
});

test("nesting may be 32 deep, and a cycle is named as one", () => {
  expect(toJson(nested(32), "spec")).toEqual(nested(32));
  expect(() => toJson(nested(33), "spec")).toThrow(limit);
  const data = {};
  data.self = data;
  expect(() => render({ type: "info-only", data })).toThrow("data.self: refers back to itself");
});

test("what JSON would lose is kept, and the caller's value is left alone", () => {
  const value = {
    big: 10n,
    at: new Date(0),
    map: new Map([["a", 1]]),
    set: new Set([1]),
    list: [undefined, Number.NaN],
    call() {},
  };
  expect(toJson(value, "spec")).toEqual({
    big: "10",
    at: "1970-01-01T00:00:00.000Z",
    map: { a: 1 },
    set: [1],
    list: [null, null],
  });
  expect(value.big).toBe(10n);
});

test.each([
  [{ width: 1001 }, /1,000 columns/],
  [{ width: 7.5 }, /width/],
  [{ format: "pdf" }, /format/],
  [{ locale: "de" }, /en or fr/],
])("render refuses %j", (options, message) =>
  expect(() => render({ kind: "confirm", question: "?" }, options)).toThrow(message),
);

test("the digest is SHA-256 of canonical JSON", async () => {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode('{"10":[1,{"é":null}],"9":"x","b":{}}'));
  expect(digestOf({ b: { at: 1 }, 9: "x", 10: [1, { é: null }], gone: undefined }, ["b.at"])).toBe(
    Buffer.from(bytes).toString("hex"),
  );
});

test("a drawing too large for a string is refused as a limit", () => {
  const spec = { type: "info-only", data: { summary: `${"\n".repeat(2_000_000)}end` } };
  expect(() => render(spec, { width: 1000 })).toThrow(limit);
});
