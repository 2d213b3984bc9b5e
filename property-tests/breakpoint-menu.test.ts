import * as fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../src/index.ts";
import { TYPES } from "../src/stops/breakpoints/table.ts";
import { TYPE_NAMES } from "./breakpoint-specs.ts";
import { HARD_WRITING, hardText } from "./hard-text.ts";

const interactive = fc.constantFrom(...TYPE_NAMES.filter((name) => TYPES[name].interactive));
const width = fc.integer({ min: 20, max: 200 });
const free = fc.constantFrom("Other", "Autre reponse...", "Autre réponse...", "other response...");
const options = fc.array(fc.record({ label: fc.oneof(hardText, hardText, hardText, free), description: hardText }), {
  maxLength: 7,
});
const isFree = ({ label }) => /^(other|autre r)/i.test(label);

/** Numbers the labels, so that no two are alike. */
const distinct = (written) =>
  written.map((option, index) => (isFree(option) ? option : { ...option, label: `${index}: ${option.label}` }));

/** The keys in the options panel, as a person reads them down its edge. A narrow one has no frame. */
const keysIn = (box: string) => [...box.matchAll(/^│ (?:│ {2}| {2})\[(.)\]/gm)].map(([, key]) => key).join("");

test("there are never more options than the limit", () => {
  const limits = fc.option(fc.integer({ min: 3, max: 6 }), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(interactive, options, limits, width, (type, written, maxOptions, width) => {
      const draw = () => render({ type, ask: { options: distinct(written), maxOptions } }, { width });
      const count = written.filter((option) => !isFree(option)).length;
      const limit = maxOptions ?? 3;
      if (count > limit) expect(draw).toThrow(`Maximum ${limit} options + 1 free response`);
      else expect(keysIn(draw()).replace("?", "")).toBe("ABCDEF".slice(0, count || 3));
    }),
  );
});

test("the free response appears once and last", () => {
  fc.assert(
    fc.property(interactive, options, width, (type, written, width) => {
      const box = render({ type, ask: { options: distinct(written), maxOptions: 7 } }, { width });
      const count = written.filter((option) => !isFree(option)).length;
      expect(keysIn(box)).toBe(`${"ABCDEFG".slice(0, count || 3)}?`);
    }),
  );
});

test("suggestions are sorted, at most three, and the rest are counted", () => {
  const suggestions = fc.array(fc.record({ priority: fc.constantFrom("P1", "P2", "P3"), text: hardText }));
  const type = fc.constantFrom(...TYPE_NAMES);
  fc.assert(
    fc.property(type, suggestions, fc.boolean(), width, (type, written, inData, width) => {
      const suggestions = written.map(({ priority, text }, index) => ({ priority, text: `s${index} ${text}` }));
      const box = render(inData ? { type, data: { suggestions } } : { type, suggestions }, { width });
      const expected = ["P1", "P2", "P3"].flatMap((rank) =>
        written.flatMap(({ priority }, index) => (priority === rank ? `[${rank}] s${index}` : [])),
      );
      expect(box.match(/(?<=^│ {3})\[P\d\] s\d+/gm) ?? []).toEqual(expected.slice(0, 3));
      expect(/^│ {3}\+(\d+) more/m.exec(box)?.[1]).toBe(written.length > 3 ? `${written.length - 3}` : undefined);
    }),
  );
});

test("the header is its first 12 graphemes, with a warning if there were more", () => {
  const { family, keycap, skinTone, regionFlag, jamo } = HARD_WRITING;
  const grapheme = fc.constantFrom("a", "漢", "e\u0301", "🇫🇷", family, keycap, skinTone, regionFlag, jamo);
  const graphemes = fc.array(grapheme, { minLength: 1, maxLength: 20, size: "max" });
  fc.assert(
    fc.property(interactive, graphemes, (type, header) => {
      const warnings = [];
      const onWarning = (warning) => warnings.push(JSON.stringify(warning));
      const box = render({ type, ask: { question: "Go?", header: header.join("") } }, { onWarning });
      expect(/^│ ┌─ (.*) ─+┐ │$/m.exec(box)?.[1]).toBe(header.slice(0, 12).join(""));
      expect(warnings.some((warning) => warning.includes("header"))).toBe(header.length > 12);
    }),
  );
});
