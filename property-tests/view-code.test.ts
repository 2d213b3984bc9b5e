import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { renderView } from "../renderers/index.ts";
import { hardText } from "./hard-text.ts";

const width = fc.integer({ min: 20, max: 90 });
const viewOf = (block) => ({ title: "T", sections: [[block]] });

test("a box of code or a diff is straight, whatever the text", () => {
  const line = fc.record({ text: hardText, change: fc.constantFrom(undefined, "added", "removed") });
  const block = fc.oneof(
    hardText.map((text) => ({ block: "code", text })),
    fc.array(line, { maxLength: 4 }).map((lines) => ({ block: "diff", lines })),
  );
  fc.assert(
    fc.property(block, width, (each, columns) => {
      for (const drawn of renderView(viewOf(each), { width: columns }).split("\n"))
        expect(stringWidth(drawn)).toBe(columns);
    }),
  );
});

test("a wrapped line of code can be read back exactly, spaces included", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "/", "-", " ", " ", "語"),
    minLength: 1,
    maxLength: 300,
    size: "max",
  });
  fc.assert(
    fc.property(text, width, (middle, columns) => {
      const lines = renderView(viewOf({ block: "code", text: `x${middle}x` }), { width: columns, format: "plain" })
        .split("\n")
        .slice(2);
      expect(lines.map((line) => line.slice(4)).join("")).toBe(`x${middle}x`);
      expect(lines.slice(1).filter((line) => !line.startsWith("  → "))).toEqual([]);
    }),
  );
});
