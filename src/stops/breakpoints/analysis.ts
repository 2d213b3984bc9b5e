import * as v from "valibot";
import type { Item } from "../../../renderers/view.ts";
import { alsoReads } from "../../common/slips.ts";
import type { MapReader } from "./map-reader.ts";
import { figure, optionalText, text, texts } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

export const analysis = {
  icon: "A",
  interactive: true,
  schema: alsoReads(
    v.object({
      exploration: v.object({ stack: text, files_impacted: figure, patterns: texts, risks: texts }),
      questions: v.array(
        alsoReads(v.object({ tag: optionalText, text, suggestion: optionalText }), { question: text }),
      ),
      suggestions_ia: v.object({ architecture: text, implementation: text, risks: text }),
      evaluation: v.object({ category: text, files: figure, loc_estimate: figure, risk: text }),
    }),
    { context: text },
  ),
  describe: (data) => [
    [
      ...data.section("context"),
      ...data.section("exploration", (found) => found.fields("stack", "files_impacted", "patterns", "risks")),
      ...data.titled("questions", data.items("questions", true, question)),
      ...data.section("suggestions_ia"),
      ...data.section("suggestions"),
      ...data.section("evaluation", (evaluation) =>
        evaluation.row({ category: "category", files: "files", loc_estimate: "loc_estimate", risk: "risk" }),
      ),
    ],
  ],
} satisfies BreakpointType;

function question(record: MapReader): Item {
  const tag = record.text("tag");
  const asked = record.text("text") ?? record.text("question") ?? "";
  const suggestion = record.text("suggestion");
  return {
    text: tag ? `[${tag}] ${asked}` : asked,
    blocks: suggestion ? [{ block: "paragraph", text: [{ glyph: "arrow" }, ` ${suggestion}`], tone: "muted" }] : [],
  };
}
