import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTyped, readValue } from "../src/replies/read.ts";
import { parseSpec } from "../src/stops/parse.ts";
import { expectReached } from "../tests/support/fuzzing.ts";

const NOISE = [..." \t\n,;=:-#?[]()\"'{}\\.\0", "\u00a0", "\u200b", "\u0301", "\u202e", "\x1b[A", "İ", "__proto__"];

/** Near misses: the words that a stop knows, run together with each other and with noise. */
const typedFrom = (words) =>
  fc.string({
    unit: fc.oneof({ weight: 2, arbitrary: fc.constantFrom(...words) }, fc.constantFrom(...NOISE)),
    minLength: 1,
    maxLength: 4,
  });

const OPTIONS = ["staging", "3", "x, y", "Other place"];
const CHOOSING = ["a", "B", "1", "2", "3", "9", "all", "none", "STAGING", "x, y", "x", "Other place"];
const FIELDS = [
  { name: "n", type: "integer", min: 1, max: 9, default: 3 },
  { name: "on", type: "boolean" },
  { name: "to", type: "enum", options: ["a", "b"] },
];

/** For each stop: the words that it knows, and what must be true of any answer that it takes. */
const STOPS = {
  "a yes or no": [
    { tier: "SHOULD", action: "Verify" },
    ["y", "Yes", "n", "NO", "oui", "non", "o", "es", "true", "1"],
    (value, text) => (value ? /^(y|yes|o|oui)$/i : /^(n|no|non)$/i).test(text.trim()),
  ],
  "a phrase": [
    { tier: "MUST", condition: "x", phrase: "drop it" },
    ["drop it", "drop", "it", "Drop it", "y", "n"],
    (value, text) => value === false || text.trim() === "drop it",
  ],
  "a breakpoint": [
    { type: "validation", ask: { options: OPTIONS.slice(0, 3) } },
    CHOOSING,
    (value, text) => ["A", "B", "C"].includes(value) || (value.freeText.trim() !== "" && text.includes(value.freeText)),
  ],
  "a choice": [{ kind: "choice", question: "?", options: OPTIONS }, CHOOSING, (value) => OPTIONS.includes(value)],
  "several choices": [
    { kind: "multiChoice", question: "?", options: OPTIONS, min: 1, max: 2 },
    CHOOSING,
    (value) => [1, 2].includes(value.length) && OPTIONS.filter((each) => value.includes(each)).length === value.length,
  ],
  "a text": [
    { kind: "freeText", question: "?", pattern: "^v\\d+$", maxLength: 3 },
    ["v", "v1", "1", "22"],
    (value) => /^v\d{1,2}$/.test(value),
  ],
  "a form": [
    { kind: "parameterForm", question: "?", fields: FIELDS },
    ["n=", "n=2", "N: 1", "0", "1", "e9", "on=y", "on=", "to=a", "to=", "B", '{"n":', '"to":"a"}'],
    ({ n, on = false, to = "a", ...rest }) =>
      /^[1-9]$/.test(JSON.stringify(n)) && !!on === on && /^[ab]$/.test(to) && Object.keys(rest).length === 0,
  ],
};

describe.each(Object.entries(STOPS))("%s", (_name, [spec, words, holds]) => {
  test("takes only an answer that it asked for, and refuses the rest in words that are safe to print", () => {
    const asked = parseSpec(spec, {}).stop.ask(spec.phrase ? "phrase" : "answer");
    const reached = { taken: 0, refused: 0 };
    fc.assert(
      fc.property(typedFrom(words), fc.constantFrom("en", "fr"), (text, locale) => {
        const { value, refusal } = readTyped(asked, text, locale);
        reached[refusal ? "refused" : "taken"]++;
        if (refusal) return /^[^\p{Cc}\p{Bidi_Control}]+$/u.test(refusal.message);
        expect(readValue(asked, value, locale)).toEqual({ value });
        return holds(value, text);
      }),
    );
    expectReached(reached);
  });
});
