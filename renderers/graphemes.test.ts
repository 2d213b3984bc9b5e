import stringWidth from "string-width";
import { expect, test } from "vitest";
import { clean } from "./clean.ts";
import { graphemes } from "./graphemes.ts";
import { addedWidth, displayWidth, inertWidth } from "./width.ts";

/** One of each kind of character that has a path of its own, and those at the edges of its range. */
const KINDS = [..."a ж漢🚀⚠1\r\n\t\u0300\u036f\u0370\u034f\ufe0f\u200d\u20e3🏽🇫\u0600\u093f\uffff"];
const segmenter = new Intl.Segmenter();

test("any three kinds of character in a row are split, measured and cleaned as the slow way would", () => {
  const wrong = KINDS.flatMap((a) => KINDS.flatMap((b) => KINDS.map((c) => a + b + c))).filter((text) => {
    const expected = Array.from(segmenter.segment(text), ({ segment }) => segment);
    if ([...graphemes(text)].join("|") !== expected.join("|")) return true;
    const width = inertWidth(text);
    if (clean(text) !== text || text.includes("\n")) return width !== undefined;
    const added = addedWidth(text);
    return (
      displayWidth(text) !== stringWidth(text) || added !== stringWidth(` ${text}`) - 1 || (width ?? added) !== added
    );
  });
  expect(wrong).toEqual([]);
});

test.each([31, 32, 33, 61, 62, 63, 64, 200])("a grapheme with %d marks is one, even if it ends in a pair", (count) => {
  const long = `e${"\u0489".repeat(count)}🏽`;
  expect([...graphemes(`a${long}b`)]).toEqual(["a", long, "b"]);
});
