import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { alsoReads } from "../../common/slips.ts";
import { fieldOf, isMap } from "../spec/data.ts";
import type { WrittenOption } from "../spec/menu.ts";
import { isEllipsis, labelOf, textOf } from "../spec/words.ts";
import { percentage } from "./figures.ts";
import { fieldsBlock, type MapReader } from "./map-reader.ts";
import { figure, text } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

const solutionSchema = v.object({ id: figure, title: text, effort: figure, risk: text });
const causeSchema = v.object({ cause: text, confidence: figure });

export const diagnostic = {
  icon: "?",
  interactive: true,
  schema: alsoReads(
    v.object({
      root_cause: text,
      confidence: figure,
      decision_tree: text,
      solutions: v.array(solutionSchema),
    }),
    {
      root_cause: causeSchema,
      root_cause_analysis: alsoReads(v.object({}), { "*": causeSchema }),
      recommended_solution: solutionSchema,
      alternative_solutions: v.array(solutionSchema),
    },
  ),
  describe: (data) => [
    [
      ...data.section("root_cause", confidence),
      ...data.section("root_cause_analysis", causes),
      ...confidence(data),
      ...data.section("decision_tree"),
      ...data.table("solutions", "id", "title", "effort", "risk"),
      ...data.section("recommended_solution"),
      ...data.table("alternative_solutions", "id", "title"),
    ],
  ],
  defaults(data, words, locale) {
    const listed = Array.isArray(data.solutions)
      ? data.solutions
      : [data.recommended_solution, data.alternative_solutions].flat();
    const options = listed
      .filter((solution) => solution != null && !isEllipsis(textOf(solution, locale)))
      .map((each, index) => option(each, index, locale));
    return options.length > 0 ? { question: words.whichSolution, options } : undefined;
  },
} satisfies BreakpointType;

/** A meter for a figure, and a word such as "high" as it is. */
function confidence(data: MapReader): Block[] {
  const reading = data.take("confidence", percentage);
  if (!reading) return data.fields("confidence");
  return [{ block: "meter", rows: [{ label: data.label("confidence"), ...reading }] }];
}

/** Several ranked causes, each with a confidence of its own. */
function causes(ranked: MapReader): Block[] {
  return fieldsBlock(
    ranked
      .remaining()
      .map(([rank, cause]) =>
        isMap(cause) && cause.confidence !== undefined
          ? { label: ranked.label(rank), value: "", blocks: ranked.within(cause, (one) => one.fields("cause")) }
          : fieldOf(rank, cause, ranked.locale),
      ),
  );
}

function option(solution: Json, index: number, locale: Locale): WrittenOption {
  const unnamed = `Solution ${index + 1}`;
  if (!isMap(solution)) return { label: textOf(solution, locale) ?? unnamed };
  const [id, title, effort, risk] = ["id", "title", "effort", "risk"].map((key) => textOf(solution[key], locale));
  const costs = [effort && `effort ${effort}`, risk && `${labelOf("risk", locale).toLowerCase()} ${risk}`];
  return {
    label: id && title ? `${id}: ${title}` : (title ?? id ?? unnamed),
    description: costs.filter(Boolean).join(", ") || undefined,
  };
}
