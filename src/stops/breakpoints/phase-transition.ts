import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { MapReader } from "./map-reader.ts";
import { figure, text, texts } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

export const phaseTransition = {
  icon: ">",
  interactive: true,
  schema: v.object({
    phase_completed: text,
    phase_next: text,
    summary: v.object({ duration: figure, tasks_completed: figure, files_modified: texts, tests_status: text }),
    checkpoint_created: v.object({ id: text, resumable: v.boolean() }),
  }),
  describe: (data) => [
    [
      ...phases(data),
      ...data.section("summary", (summary) =>
        summary.fields("duration", "tasks_completed", "tests_status", "files_modified"),
      ),
      ...data.section("checkpoint_created", (checkpoint) => checkpoint.fields("id", "resumable")),
    ],
  ],
} satisfies BreakpointType;

function phases(data: MapReader): Block[] {
  const step = data.take("phase_completed", (from) => {
    const to = typeof from === "string" && from.trim() ? data.text("phase_next") : undefined;
    return to === undefined ? undefined : ([`${from} `, { glyph: "arrow" }, ` ${to}`] as const);
  });
  if (!step) return data.fields("phase_completed", "phase_next");
  return [{ block: "fields", fields: [{ label: data.label("phase"), value: step, tone: "strong" }] }];
}
