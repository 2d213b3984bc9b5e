import * as fc from "fast-check";
import { expect, test } from "vitest";
import { HoldpointError, render } from "../src/index.ts";
import { readTyped, readValue } from "../src/replies/read.ts";
import { parseSpec } from "../src/stops/parse.ts";

const word = fc.oneof(
  fc.constantFrom("a", "B", "1", "2", "10", "#1", "x, y", "x", "y", "(a)", "none", "__proto__", "n=1", "?", "İ"),
  fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => text.trim() !== ""),
);
const labels = fc.uniqueArray(word, { minLength: 1, maxLength: 30 });
const typed = fc.oneof(
  word,
  fc.array(word).map((words) => words.join(", ")),
  fc.string({ unit: "binary" }),
  fc.json(),
);
const locale = fc.constantFrom("en", "fr");
const askedOf = (spec) => parseSpec({ question: "?", ...spec }, {}).stop.ask("answer");

const field = (name, index) => ({
  name,
  type: ["string", "number", "integer", "boolean", "enum"][index % 5],
  options: index % 5 === 4 ? ["a", "A"] : undefined,
});
const question = fc.oneof(
  labels.map((options) => ({ kind: "choice", options })),
  labels.map((options) => ({ kind: "multiChoice", options })),
  labels.map((names) => ({ kind: "parameterForm", fields: names.map(field) })),
  fc.constantFrom({ kind: "confirm" }, { kind: "freeText", maxLength: 5 }, { type: "validation" }),
);

test("any reply is refused with a reason that is safe to print, or is an answer that a replay accepts unchanged", () => {
  fc.assert(
    fc.property(question, typed, fc.jsonValue(), locale, (spec, text, value, locale) => {
      const asked = askedOf(spec);
      for (const reading of [readTyped(asked, text, locale), readValue(asked, value, locale)]) {
        if (reading.refusal) expect(reading.refusal.message).toMatch(/^\P{Cc}+$/u);
        else expect(readValue(asked, reading.value, locale)).toEqual({ value: reading.value });
      }
    }),
  );
});

test("an option's own label or key never picks another, and each option can be picked by typing", () => {
  fc.assert(
    fc.property(labels, fc.nat(), (options, pick) => {
      const asked = askedOf({ kind: "choice", options });
      const index = pick % options.length;
      const { key, label } = asked.control.options[index];
      const picked = [label, key, `#${index + 1}`, `##${index + 1}`].map((text) => readTyped(asked, text, "en").value);
      expect(new Set(picked.filter((value) => value !== undefined))).toEqual(new Set([label]));
    }),
  );
});

test("any JSON in any field of a checkpoint or a question gives a box or our own error", () => {
  const valid = fc.constantFrom(
    { tier: "MUST", condition: "x" },
    { tier: "SHOULD", action: "x" },
    { tier: "MAY", action: "x" },
    ...["choice", "multiChoice"].map((kind) => ({ kind, question: "?", options: ["a"] })),
    ...["freeText", "confirm"].map((kind) => ({ kind, question: "?" })),
    { kind: "fileSelect", question: "?", files: ["a"] },
    { kind: "parameterForm", question: "?", fields: [field("a", 0)] },
  );
  const names =
    "tier kind id key volatile blocks title context requires phrase rationalizations options default min files fields pattern";
  const part = fc.dictionary(
    fc.constantFrom("label", "value", "name", "type", "block", "text", "key"),
    fc.oneof(word, fc.jsonValue()),
  );
  const changes = fc.dictionary(
    fc.constantFrom(...names.split(" ")),
    fc.oneof(fc.jsonValue(), labels, fc.array(part)),
    { maxKeys: 2 },
  );
  fc.assert(
    fc.property(valid, changes, (spec, changed) => {
      try {
        expect(render({ ...spec, ...changed })).toMatch(/^┌/);
      } catch (error) {
        expect(error).toBeInstanceOf(HoldpointError);
      }
    }),
  );
});
