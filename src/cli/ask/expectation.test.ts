import { expect, test } from "vitest";
import { parseSpec } from "../../stops/parse.ts";
import { expectationOf } from "./expectation.ts";

const expecting = (spec, written) => expectationOf(parseSpec(spec, {}).stop, written, "en");

const PLAN = {
  type: "validation",
  ask: { options: [{ label: "Go (Recommended)" }, { label: "Wait, then go" }, { label: "Cancel" }] },
};

test.each([
  ["a", "A"],
  ["A, b", "AB"],
  ["go", "A"],
  ["Wait, then go", "B"],
  ["3", "C"],
])("%j names a breakpoint's options", (written, letters) => {
  expect([..."ABC"].filter((selected) => expecting(PLAN, written)({ selected })).join("")).toBe(letters);
});

test("a free response is none of them, whatever it says", () => {
  expect(expecting(PLAN, "A,B,C")({ selected: "free", selectedLabel: "Go", freeText: "A" })).toBe(false);
});

test("a question is held to its value, and a list to all of its values", () => {
  const [options, question] = [[80, 443, 8080], "Port?"];
  expect(options.map(expecting({ kind: "choice", question, options }, "443"))).toEqual([false, true, false]);
  expect([[443, 80], [80], options].map(expecting({ kind: "multiChoice", question, options }, "80,443"))).toEqual([
    true,
    false,
    false,
  ]);
  expect([true, false].map(expecting({ kind: "confirm", question }, "no"))).toEqual([false, true]);
  expect(["a,b", "a"].map(expecting({ kind: "freeText", question }, "a,b"))).toEqual([true, false]);
});

test.each([
  [PLAN, "D", /"D" is not an option.\nName a key or a label: A "Go"/],
  [PLAN, "A,", /"" is not an option/],
  [PLAN, "free", /is not an option/],
  [{ type: "info-only" }, "A", /only shown/],
  [{ tier: "MUST", condition: "it is safe" }, "no", /no use on a MUST/],
  [{ tier: "MAY", action: "Debate" }, "A", /must be yes or no/],
])("one that cannot be met is refused: case %#", (spec, written, message) => {
  expect(() => expecting(spec, written)).toThrow(message);
});
