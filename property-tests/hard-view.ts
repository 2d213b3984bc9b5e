import * as fc from "fast-check";
import type { Block, Text, View } from "../renderers/view.ts";

const tone = fc.constantFrom(undefined, "good", "warn", "bad", "muted", "strong");

/** Views of every shape. `heading` and `marker` fill the places that are the view's own structure. */
export function viewsOf(
  string: fc.Arbitrary<string>,
  { heading = string, marker = string }: { heading?: fc.Arbitrary<string>; marker?: fc.Arbitrary<string> } = {},
): fc.Arbitrary<View> {
  const few = <T>(item: fc.Arbitrary<T>): fc.Arbitrary<T[]> => fc.array(item, { maxLength: 3 });
  const maybe = <T>(item: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> => fc.option(item, { nil: undefined, freq: 2 });
  const glyph = fc.record({ glyph: fc.constantFrom("arrow", "dash") });
  const text: fc.Arbitrary<Text> = fc.oneof(string, string, fc.tuple(string, glyph, string));

  const blocks = (depth: number): fc.Arbitrary<Block[]> => {
    const inner = depth === 0 ? fc.constant([]) : blocks(depth - 1);
    const item = fc.record({ marker: maybe(marker), text, tone, blocks: maybe(inner) });
    const field = fc.record({ label: string, value: text, tone, blocks: maybe(inner) });
    const reading = fc.record({ label: string, ratio: maybe(fc.double()), text: string, flagged: fc.boolean() });
    return few<Block>(
      fc.oneof(
        fc.record({ block: fc.constant("heading"), text: heading }),
        fc.record({ block: fc.constant("paragraph"), text, tone }),
        fc.record({ block: fc.constant("list"), ordered: fc.boolean(), items: few(item) }),
        fc.record({ block: fc.constant("fields"), fields: few(field) }),
        fc.record({ block: fc.constant("table"), columns: few(string), rows: few(few(text)) }),
        fc.record({ block: fc.constant("meter"), rows: few(reading) }),
        fc.record({ block: fc.constant("panel"), title: heading, blocks: inner }),
      ),
    );
  };
  return fc.record({ icon: maybe(marker), title: heading, sections: few(blocks(2)), footer: maybe(blocks(1)) });
}

/** Every text in a view, with its glyphs spelt out. */
export function textsOf(value: unknown, key = ""): string[] {
  if (typeof value === "string") return key === "block" || key === "tone" ? [] : [value];
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value) && value.some((part) => part?.glyph)) {
    return [value.map((part) => (part.glyph ? { arrow: "→", dash: "—" }[part.glyph as "arrow"] : part)).join("")];
  }
  return Object.entries(value).flatMap(([name, inner]) => textsOf(inner, name));
}
