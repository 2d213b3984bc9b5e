import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";

const text = v.union([v.string(), v.array(v.union([v.string(), v.object({ glyph: v.picklist(["arrow", "dash"]) })]))]);
const tone = v.optional(v.picklist(["good", "warn", "bad", "muted", "strong"]));
const nested = v.optional(v.lazy(() => blocksSchema));

/**
 * The blocks that a spec may supply. Panels and markers are not allowed, because a person recognises the real options
 * by them.
 */
export const blocksSchema: v.GenericSchema<Block[]> = v.array(
  v.variant("block", [
    v.object({ block: v.literal("heading"), text: v.string() }),
    v.object({ block: v.literal("paragraph"), text, tone }),
    v.object({
      block: v.literal("list"),
      ordered: v.optional(v.boolean()),
      items: v.array(v.object({ text, blocks: nested })),
    }),
    v.object({
      block: v.literal("fields"),
      fields: v.array(v.object({ label: v.string(), value: text, tone, blocks: nested })),
    }),
    v.pipe(
      v.object({ block: v.literal("table"), columns: v.array(v.string()), rows: v.array(v.array(text)) }),
      v.check(
        ({ columns, rows }) => rows.every((row) => row.length === columns.length),
        "needs one cell for each column.",
      ),
    ),
    v.object({ block: v.literal("code"), text: v.string() }),
    v.object({
      block: v.literal("diff"),
      lines: v.array(v.object({ change: v.optional(v.picklist(["added", "removed"])), text: v.string() })),
    }),
    v.object({
      block: v.literal("meter"),
      rows: v.array(
        v.object({
          label: v.string(),
          ratio: v.optional(v.number()),
          text: v.string(),
          flagged: v.optional(v.boolean()),
        }),
      ),
    }),
  ]),
);
