import * as v from "valibot";
import { optionalText, text } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

export const validation = {
  icon: "V",
  interactive: true,
  schema: v.object({
    context: text,
    item_to_validate: v.object({
      objectif: optionalText,
      contexte: optionalText,
      contraintes: optionalText,
      success_criteria: optionalText,
    }),
  }),
  describe: (data) => [
    [
      ...data.paragraph("context"),
      ...data.section("item_to_validate", (item) =>
        item.fields("objectif", "contexte", "contraintes", "success_criteria"),
      ),
    ],
  ],
} satisfies BreakpointType;
