import * as v from "valibot";
import { metricsTable } from "./metrics.ts";
import { text } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

export const infoOnly = {
  icon: "i",
  interactive: false,
  schema: v.object({ metrics: v.object({}), summary: text }),
  describe: (data) => [[...data.paragraph("summary"), ...data.section("metrics", metricsTable)]],
} satisfies BreakpointType;
