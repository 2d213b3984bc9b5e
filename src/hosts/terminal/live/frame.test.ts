import * as fc from "fast-check";
import { expect, test } from "vitest";
import { controlFor } from "../controls/table.ts";
import { lookOf, widthOf } from "../look.ts";
import { frame, questionLines } from "./frame.ts";

const words = fc.oneof(
  fc.string({ unit: "binary", maxLength: 40 }),
  fc.string({ unit: "grapheme", maxLength: 40 }),
  fc.lorem({ maxCount: 40 }),
  fc.constantFrom("a\nb\n\nc", "\x1b[2J", "\r\b\t", "\u202e", "日本語".repeat(20), "\u0301"),
);
const options = fc
  .array(fc.record({ label: words, description: fc.option(words, { nil: undefined }), recommended: fc.boolean() }), {
    minLength: 1,
    maxLength: 30,
  })
  .map((all) => all.map((option, at) => ({ ...option, key: `${at + 1}`, value: `${at}` })));
const field = fc.record({
  name: words,
  label: words,
  description: words,
  type: fc.constantFrom("string", "integer", "boolean"),
  required: fc.boolean(),
});
const input = fc.record({
  control: fc.constantFrom("confirm", "form", "multiselect", "select", "text"),
  question: words,
  options,
  fields: fc.array(field, { minLength: 1, maxLength: 5 }),
  free: fc.option(fc.record({ label: words }), { nil: undefined }),
  filter: fc.boolean(),
  multiline: fc.boolean(),
  min: fc.constant(1),
  max: fc.constant(2),
});
const key = fc.oneof(
  fc
    .constantFrom("up", "down", "left", "right", "end", "tab", "escape", "backspace", "enter")
    .map((name) => ({ name })),
  fc.constantFrom("?", " ", "1", "y").map((text) => ({ name: "text", text })),
  words.map((text) => ({ name: "paste", text })),
);
const screen = fc.record({
  columns: fc.integer({ min: 20, max: 100 }),
  height: fc.integer({ min: 1, max: 30 }),
  locale: fc.constantFrom("en", "fr"),
  ascii: fc.boolean(),
  color: fc.boolean(),
});

test("whatever is pressed, a control fits the screen, holds no control character, and answers only on Enter", () => {
  fc.assert(
    fc.property(input, fc.array(key), screen, (input, keys, { columns, height, locale, ascii, color }) => {
      const control = controlFor(input, locale);
      const look = lookOf(columns, locale, ascii, color);
      let step = { state: control.start(0, true) };
      for (const key of keys) {
        step = control.press(step.state, key, 1000);
        if (key.name !== "enter") expect(step.sent).toBeUndefined();
      }
      const picture = control.draw(step.state, look);
      const { lines } = frame(
        {
          banner: "12 more lines above",
          question: questionLines(input, look),
          picture,
          notice: step.notice,
          offset: 0,
        },
        look,
        height,
      );
      expect(lines.length).toBeLessThanOrEqual(height);
      expect(lines.length).toBeGreaterThan(0);
      for (const line of lines) {
        expect(widthOf(line), line).toBeLessThanOrEqual(columns);
        expect(line.replace(/\p{Cc}\[(?:1|2|7|22|27|3\d)m/gu, "")).not.toMatch(/[\p{Cc}\u202e]/u);
      }
    }),
  );
});
