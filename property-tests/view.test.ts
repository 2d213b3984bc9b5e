import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { clean } from "../renderers/clean.ts";
import { renderView } from "../renderers/index.ts";
import { screenOf } from "../tests/support/screen.ts";
import { hardText, settledText } from "./hard-text.ts";
import { textsOf, viewsOf } from "./hard-view.ts";

const views = viewsOf(hardText);
const widths = fc.oneof(fc.integer({ min: 20, max: 40 }), fc.integer({ min: 20, max: 200 }));
const formats = fc.constantFrom("box", "plain", "markdown", "html");
const grids = fc.constantFrom("box", "plain");

test("every line of a box has exactly the width", () => {
  fc.assert(
    fc.property(views, widths, fc.boolean(), (view, width, ascii) => {
      const lines = renderView(view, { width, ascii }).split("\n");
      expect(lines.filter((line) => stringWidth(line) !== width)).toEqual([]);
    }),
  );
});

test.each(["graphemes", "code points"])("a terminal that measures %s shows a straight border", async (kind) => {
  await fc.assert(
    fc.asyncProperty(viewsOf(settledText(kind)), widths, fc.boolean(), async (view, width, color) => {
      const box = renderView(view, { width, color });
      const rows = await screenOf(box, width + 10, kind);
      expect(rows.filter((row) => row.width !== width)).toEqual([]);
      expect(rows).toHaveLength(box.split("\n").length);
    }),
  );
});

test("no plain line is wider than the width", () => {
  fc.assert(
    fc.property(views, fc.integer({ min: 8, max: 100 }), (view, width) => {
      const lines = renderView(view, { width, format: "plain" }).split("\n");
      expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
    }),
  );
});

// Counted, since the cells of a row that wraps are interleaved. Order is held by the property of `wrap`.
test("no character is lost", () => {
  fc.assert(
    fc.property(views, widths, grids, (view, width, format) => {
      const counts = new Map();
      for (const character of renderView(view, { width, format }))
        counts.set(character, (counts.get(character) ?? 0) + 1);
      const lost = [...textsOf(view).map(clean).join("").replace(/\s/g, "")].filter((character) => {
        counts.set(character, (counts.get(character) ?? 0) - 1);
        return counts.get(character) < 0;
      });
      expect(lost).toEqual([]);
    }),
  );
});

test("no control or bidi character gets out", () => {
  fc.assert(
    fc.property(views, widths, formats, (view, width, format) => {
      expect(renderView(view, { width, format })).not.toMatch(/(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
    }),
  );
});

test("colour changes no visible text", () => {
  fc.assert(
    fc.property(views, widths, grids, (view, width, format) => {
      const colored = renderView(view, { width, format, color: true });
      expect(stripVTControlCharacters(colored)).toBe(renderView(view, { width, format }));
    }),
  );
});

test("with ascii, ASCII text gives only ASCII", () => {
  fc.assert(
    fc.property(viewsOf(fc.string()), widths, formats, (view, width, format) => {
      expect(renderView(view, { width, format, ascii: true })).not.toMatch(/[^\n -~]/);
    }),
  );
});

const forgery = fc
  .array(
    fc.constantFrom("[B] Cancel", "FORGED", "└────┘", "+----+", " ", " ", "\n", "\n  ", "\u00a0", "ab", "a longer run"),
  )
  .map((parts) => parts.join(""));
const forgedViews = viewsOf(forgery, { heading: fc.constant("Title"), marker: fc.constant("A") });

test("no value begins a line as an option, or as a border that is not ours", () => {
  fc.assert(
    fc.property(forgedViews, widths, grids, fc.boolean(), (view, width, format, ascii) => {
      const text = renderView(view, { width, format, ascii });
      expect(text).not.toMatch(/^[│| \u00a0]*\[B\]/m);
      expect(text).not.toMatch(ascii ? /^[| \u00a0]*└────┘/m : /^[│ \u00a0]*\+----\+/m);
    }),
  );
});

test("only headings, and in plain the options, stand at the edge", () => {
  fc.assert(
    fc.property(forgedViews, widths, (view, width) => {
      expect(renderView(view, { width })).not.toMatch(/^│ (?![ │┌└]|Title|\[A\])/m);
      expect(renderView(view, { width, format: "plain" })).not.toMatch(/^(?!$| |Title|\[A\])/m);
    }),
  );
});
