import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { clean } from "../renderers/clean.ts";
import { JOINS, soloWidth } from "../renderers/code-points.ts";
import { graphemes } from "../renderers/graphemes.ts";
import { displayWidth, inertWidth } from "../renderers/width.ts";
import { wrap } from "../renderers/wrap.ts";
import { hardText } from "./hard-text.ts";

const segmenter = new Intl.Segmenter();
const segments = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
const widths = fc.integer({ min: 2, max: 80 });

test("graphemes are those of Intl.Segmenter", () => {
  fc.assert(fc.property(hardText, (text) => void expect([...graphemes(text)]).toEqual(segments(text))));
});

test("the width of a clean line is that of string-width", () => {
  fc.assert(
    fc.property(hardText, (text) => {
      for (const line of clean(text).split("\n")) expect(displayWidth(line)).toBe(stringWidth(line));
    }),
  );
});

test("text that skips cleaning had nothing to clean, and has the width that string-width gives it", () => {
  const pieces = hardText.chain((text) => fc.subarray(segments(text).slice(0, 6)));
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = `a${parts.join("")}`;
      const width = inertWidth(text);
      if (width !== undefined) expect([clean(text).replace("\n", ""), stringWidth(text)]).toEqual([text, width]);
    }),
  );
});

test("every code point that is measured alone does stand alone, and has the width that string-width gives it", () => {
  const unassigned = /[\p{Cn}\p{Co}]/u;
  const wrong = [];
  for (let code = 0; code < 0x20000; code++) {
    const character = String.fromCodePoint(code);
    if (soloWidth(code) === JOINS || unassigned.test(character)) continue;
    const apart = segments(`a${character}${character}가`).length === 4;
    if (!apart || soloWidth(code) !== stringWidth(character)) wrong.push(code.toString(16));
  }
  expect(wrong).toEqual([]);
});

test("every symbol in emoji style has the width that string-width gives it", () => {
  const symbols = Array.from({ length: 0x3300 - 0xa0 }, (_, index) =>
    clean(`${String.fromCharCode(0xa0 + index)}\ufe0f`),
  );
  expect(symbols.filter((symbol) => displayWidth(symbol) !== stringWidth(symbol))).toEqual([]);
});

test("every picture, with a skin tone or joined to another, has the width that string-width gives it", () => {
  const pictures = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((each) =>
    /\p{ExtPict}/u.test(each),
  );
  const sequences = pictures.flatMap((each) => [
    `${each}🏽`,
    `${each}\u200d💻`,
    `${each}\ufe0f\u200d${each}`,
    `👩🏽\u200d${each}🏿`,
  ]);
  expect(sequences.filter((text) => displayWidth(text) !== stringWidth(text))).toEqual([]);
});

test("no control or invisible character is left on its own by cleaning", () => {
  const hidden = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{DI}\p{Zl}\p{Zp}]/u;
  const left = [];
  for (let code = 0; code < 0xe1000; code++) {
    const character = String.fromCodePoint(code);
    if (code !== 0x0a && hidden.test(character)) {
      const text = `a${character}b`;
      if (hidden.test(clean(text)) || inertWidth(text) !== undefined) left.push(code.toString(16));
    }
  }
  expect(left).toEqual([]);
});

test("cleaning twice is cleaning once", () => {
  fc.assert(fc.property(hardText, (text) => void expect(clean(clean(text))).toBe(clean(text))));
});

test("wrapped lines fit, and hold all of the text in order", () => {
  fc.assert(
    fc.property(hardText.map(clean), widths, (text, width) => {
      const lines = wrap(text, width);
      for (const line of lines) expect(stringWidth(` ${line}`) - 1).toBeLessThanOrEqual(width);
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replace(/[ \n]/g, ""));
    }),
  );
});

test("narrow text wraps as it does when each grapheme is measured", () => {
  const text = fc.string({ unit: fc.constantFrom("é", "é", "é", " ", "\n"), size: "medium" });
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 12 }), (narrow, width) => {
      const measured = wrap(narrow.replaceAll("é", "ж"), width);
      expect(wrap(narrow, width)).toEqual(measured.map((line) => line.replaceAll("ж", "é")));
    }),
  );
});

test("words that fit are wrapped as the simplest greedy wrapper would", () => {
  const word = fc.array(fc.constantFrom("a", "é", "漢", "👍🏽", "e\u0301"), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(
      fc.array(word, { minLength: 1, maxLength: 30, size: "max" }),
      fc.integer({ min: 10, max: 80 }),
      (parts, width) => {
        const words = parts.map((letters) => letters.join(""));
        const expected = [words[0]];
        for (const next of words.slice(1)) {
          if (stringWidth(`${expected.at(-1)} ${next}`) <= width) expected[expected.length - 1] += ` ${next}`;
          else expected.push(next);
        }
        expect(wrap(words.join(" "), width)).toEqual(expected);
      },
    ),
  );
});
