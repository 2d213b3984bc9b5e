import * as v from "valibot";
import { commonEntries } from "../spec/common.ts";
import { holdSchema } from "../spec/hold.ts";
import { askSchema } from "./ask.ts";
import { text } from "./shape.ts";
import { suggestionsSchema } from "./suggestions.ts";
import { TYPES, type TypeName } from "./table.ts";
import type { BreakpointType } from "./type.ts";

const ASK_LIMITS =
  "At most 3 options, or maxOptions of them up to 26. The free response is added. A header is cut to 12 characters.";
const OTHER_SHAPE = v.pipe(v.unknown(), v.description("Any other shape is drawn too, with a warning."));

/**
 * The schema of a type's whole spec. It documents each field and, like the parser, lets other shapes through.
 * With `strict` it holds only the documented shapes.
 */
export function breakpointSchema(name: TypeName, { strict = false }: { strict?: boolean } = {}): v.GenericSchema {
  const { schema, interactive }: BreakpointType = TYPES[name];
  const expected = (shape: v.GenericSchema): v.GenericSchema =>
    strict ? shape : v.optional(v.union([shape, OTHER_SHAPE]));
  const optional = (shape: v.GenericSchema): v.GenericSchema => (strict ? v.optional(shape) : expected(shape));
  const anyCase = name.replace(/./g, (letter) => (letter === "-" ? "[-_ ]" : `[${letter}${letter.toUpperCase()}]`));
  return v.looseObject({
    type: v.union([v.literal(name), v.pipe(text, v.regex(new RegExp(`^\\s*${anyCase}\\s*$`)))]),
    title: expected(text),
    data: expected(schema),
    ask: interactive
      ? optional(v.pipe(askSchema, v.description(ASK_LIMITS)))
      : v.optional(strict ? v.never() : OTHER_SHAPE),
    suggestions: optional(suggestionsSchema),
    ...commonEntries,
    hold: interactive ? optional(holdSchema) : v.optional(strict ? v.never() : OTHER_SHAPE),
  });
}

export const breakpointSchemas = Object.fromEntries(
  Object.keys(TYPES).map((name) => [name, breakpointSchema(name as TypeName)]),
) as Readonly<Record<TypeName, v.GenericSchema>>;
