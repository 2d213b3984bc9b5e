import { expect, test } from "vitest";
import { callData, isEditable } from "./checkpoint.ts";

const call = (input) => ({ id: "1", name: "deploy", input });

test("arguments that JSON holds are stored as they are, and may be edited", () => {
  const input = { text: "a", flag: false, none: null, list: [1, [{ a: 1 }]], map: { left: undefined } };
  expect([callData(call(input)).input, isEditable(call(input))]).toEqual([input, true]);
  expect(callData(call(undefined)).input).toBeUndefined();
});

test("no two calls are stored alike where JSON would make them so", () => {
  const values = [null, undefined, Number.NaN, new Map([[1, 2]]), new Set([1]), {}, new Date(0), new Date(0).toJSON()];
  for (const wrap of [(value) => value, (value) => ({ list: [1, value] }), (value) => ({ map: { a: 1, value } })]) {
    const map = wrap(new Map([[1, 2]]));
    const stored = (input) => JSON.stringify(callData(call(input)));
    expect(new Set(values.map(wrap).map(stored)).size).toBe(values.length);
    // A model that sends the written-out form of a value is not taken to have sent the value.
    expect(stored(callData(call(map)).input)).not.toBe(stored(map));
  }
});

test("a list that holds itself is refused", () => {
  const list = [];
  list.push(list);
  expect(isEditable(call({ list }))).toBe(false);
  expect(() => callData(call({ list }))).toThrow("nested more than 32 deep");
});
