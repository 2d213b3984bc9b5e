import * as fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { HoldpointError, render } from "../src/index.ts";
import { screenOf } from "../tests/support/screen.ts";
import { looseSpecs, TYPE_NAMES } from "./breakpoint-specs.ts";
import { hardText, settledText } from "./hard-text.ts";

const width = fc.integer({ min: 20, max: 200 });
const locale = fc.constantFrom("en", "fr");
const format = fc.constantFrom("box", "plain", "markdown", "html");
const boxOptions = fc.record({ width, locale, ascii: fc.boolean() });
const anyOptions = fc.record({ width, locale, format, ascii: fc.boolean() });

/** The eight types share the runs that one property gets. */
const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns / TYPE_NAMES.length);

function drawn(spec, options) {
  try {
    const text = render(spec, options);
    // Listening for warnings turns on the checks that give them, which must not change the drawing.
    expect(render(spec, { ...options, onWarning() {} })).toBe(text);
    return text;
  } catch (error) {
    // Two options that are both `true` have one label, and are rightly refused.
    fc.pre(!/repeats the label "(Yes|Oui)"/.test(error.message));
    throw error;
  }
}

describe.each(TYPE_NAMES)("%s", (type) => {
  const hardSpecs = looseSpecs(type, hardText);
  const plainSpecs = looseSpecs(type, fc.constantFrom("a", "two words", "0.5"));

  test("every line has exactly the width", () => {
    const property = fc.property(hardSpecs, boxOptions, ({ spec }, options) => {
      const lines = drawn(spec, options).split("\n");
      expect(lines.filter((line) => stringWidth(line) !== options.width)).toEqual([]);
    });
    fc.assert(property, { numRuns });
  });

  test.each(["graphemes", "code points"])("the border is straight on a terminal that measures %s", async (kind) => {
    const property = fc.asyncProperty(looseSpecs(type, settledText(kind)), boxOptions, async ({ spec }, options) => {
      const box = drawn(spec, options);
      const rows = await screenOf(box, options.width + 20, kind);
      expect(rows.filter((row) => row.width !== options.width)).toEqual([]);
      expect(rows).toHaveLength(box.split("\n").length);
    });
    await fc.assert(property, { numRuns: Math.ceil(numRuns / 2) });
  });

  test("no text is lost, and no control character gets out", () => {
    const property = fc.property(hardSpecs, anyOptions, ({ spec, marks }, options) => {
      const output = drawn(spec, options);
      const shown = new Set(output);
      expect(marks.filter((mark) => !shown.has(mark))).toEqual([]);
      expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u);
    });
    fc.assert(property, { numRuns });
  });

  test("no member is lost or garbled, whatever its shape, and the spec is unchanged", () => {
    const property = fc.property(plainSpecs, format, locale, ({ spec, marks, figures }, format, locale) => {
      const before = JSON.stringify(spec);
      const output = drawn(spec, { format, locale, width: 200 });
      expect([...marks, ...figures].filter((mark) => !output.includes(mark))).toEqual([]);
      expect(output).not.toMatch(/undefined|null|NaN|\[object/);
      expect(JSON.stringify(spec)).toBe(before);
    });
    fc.assert(property, { numRuns: numRuns * 4 });
  });
});

describe("any JSON value gives a box or our own error", () => {
  const json = fc.jsonValue({ maxDepth: 4 });
  const withAnyMembers = fc.record(
    {
      type: fc.constantFrom(...TYPE_NAMES),
      title: json,
      data: json,
      ask: fc.oneof(json, fc.record({ question: json, header: json, options: fc.array(json), maxOptions: json })),
      suggestions: fc.oneof(json, fc.array(json)),
    },
    { requiredKeys: ["type"] },
  );

  test.each([
    ["as the spec", fc.oneof(json, fc.record({ type: json })), /./],
    ["as any member", withAnyMembers, /Maximum \d+ options|repeats the label/],
  ])("%s", (_, specs, reasons) => {
    fc.assert(
      fc.property(specs, width, (spec, width) => {
        let box = "";
        try {
          box = render(spec, { width });
        } catch (error) {
          expect(error).toBeInstanceOf(HoldpointError);
          expect(error.message).toMatch(reasons);
          return;
        }
        expect(box).toMatch(/^┌─+┐\n.*\n└─+┘$/s);
      }),
    );
  });
});
