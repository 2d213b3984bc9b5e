import * as v from "valibot";
import { figure, text, texts } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

export const decomposition = {
  icon: "D",
  interactive: true,
  schema: v.object({
    source_file: text,
    analysis: v.object({ lines: figure, total_effort: figure, structure: text }),
    specs: v.array(v.object({ id: figure, title: text, effort: figure, priority: figure, deps: text, status: text })),
    parallelization: figure,
    optimized_duration: figure,
    sequential_duration: figure,
    alerts: texts,
    validator_verdict: text,
  }),
  describe: (data) => [
    [
      ...data.fields("source_file"),
      ...data.section("analysis", (analysis) => analysis.fields("lines", "total_effort", "structure")),
      ...data.table("specs", "id", "title", "effort", "priority", "deps", "status"),
      ...data.fields("parallelization", "optimized_duration", "sequential_duration", "validator_verdict"),
      ...data.section("alerts"),
    ],
  ],
  modify: (words) => ({ question: words.whichChange, options: words.changes.map((label) => ({ label })) }),
} satisfies BreakpointType;
