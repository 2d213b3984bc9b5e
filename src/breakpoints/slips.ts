import * as v from "valibot";
import type { JsonObject } from "../json.ts";
import { commonEntries } from "../spec/common.ts";
import { alsoReads, findSlips, type Nested, type Slip } from "../spec/slips.ts";
import { askSchema } from "./ask.ts";
import { optionalText, text } from "./shape.ts";
import { suggestionsSchema } from "./suggestions.ts";
import type { BreakpointType } from "./type.ts";

const schemas = new Map<BreakpointType | undefined, Nested>();

/** The misspelt keys of a breakpoint. With no built-in `type`, `data` belongs to the caller and is not searched. */
export function breakpointSlips(spec: JsonObject, type: BreakpointType | undefined): Slip[] {
  let schema = schemas.get(type);
  if (!schema) {
    schema = v.object({
      type: text,
      title: optionalText,
      data: v.optional(type ? alsoReads(type.schema, { suggestions: suggestionsSchema }) : v.unknown()),
      // A bare list under `ask` is its options.
      ask: v.optional({ ...askSchema, item: askSchema.entries.options.wrapped.item }),
      suggestions: v.optional(suggestionsSchema),
      ...commonEntries,
    });
    schemas.set(type, schema);
  }
  return findSlips(schema, spec);
}
