import * as v from "valibot";
import type { Block, Field, Item } from "../../../renderers/view.ts";
import { alsoReads } from "../../common/slips.ts";
import { fieldOf, isMap } from "../spec/data.ts";
import { fieldsBlock, MapReader, toneOf } from "./map-reader.ts";
import { metricsTable } from "./metrics.ts";
import { figure, text, texts } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

const previewSchema = alsoReads(
  v.object({ tasks: v.array(v.object({ title: text, time: figure })), remaining_tasks: figure }),
  { phase_name: text },
);

export const planReview = {
  icon: "P",
  interactive: true,
  schema: alsoReads(
    v.object({
      metrics: v.object({
        complexity: text,
        complexity_score: figure,
        files_impacted: figure,
        time_estimate: text,
        risk_level: text,
        risk_description: text,
      }),
      validations: alsoReads(
        v.object({
          plan_validator: v.optional(
            v.object({ verdict: text, completeness: text, consistency: text, feasibility: text, quality: text }),
          ),
        }),
        { "*": v.object({ verdict: text }) },
      ),
      skills_loaded: texts,
      preview_next: previewSchema,
      feature_doc_path: v.nullable(text),
    }),
    { implementation_metrics: v.unknown(), preview_next_phase: previewSchema },
  ),
  describe: (data) => [
    [
      ...data.section("metrics", estimates),
      ...data.section("implementation_metrics", metricsTable),
      ...data.section("validations", verdicts),
      ...data.section("preview_next", preview),
      ...data.section("preview_next_phase", preview),
    ],
    [...data.fields("skills_loaded", "feature_doc_path"), ...data.rest()],
  ],
} satisfies BreakpointType;

/** A plan's usual figures fit on one row. Callers also send quite other metrics, which get a row each. */
function estimates(metrics: MapReader): Block[] {
  if (metrics.peek("complexity") === undefined || metrics.peek("risk_level") === undefined)
    return metricsTable(metrics);
  return metrics.row({
    complexity: "complexity",
    score: "complexity_score",
    files: "files_impacted",
    estimate: "time_estimate",
    risk: "risk_level",
  });
}

/** Each reviewer's verdict, with its findings under it. */
function verdicts(validations: MapReader): Block[] {
  const { locale } = validations;
  return fieldsBlock(
    validations.remaining().map(([name, value]): Field => {
      if (!isMap(value) || value.verdict === undefined) return fieldOf(name, value, locale);
      const review = new MapReader(value, locale);
      const verdict = review.text("verdict") ?? "";
      return { label: review.label(name), value: verdict, tone: toneOf(verdict), blocks: review.others() };
    }),
  );
}

function preview(next: MapReader): Block[] {
  return [...next.paragraph("phase_name", "strong"), ...next.items("tasks", true, task)];
}

function task(record: MapReader): Item {
  const title = record.text("title");
  const time = title && record.text("time");
  return { text: time ? `${title} (${time})` : (title ?? "") };
}
