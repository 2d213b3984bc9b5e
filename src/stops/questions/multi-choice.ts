import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { invalid } from "../../common/messages.ts";
import { questionWording } from "../../locales/questions.ts";
import { type Choices, choicesSchema, readChoices, type Scalar, scalarSchema } from "../spec/choices.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { type ChoiceQuestion, FILTER_FROM } from "./choice.ts";
import { checkRange, countSchema, note, questionEntries, questionStop } from "./common.ts";

export const multiChoiceSchema = v.object({
  kind: v.literal("multiChoice"),
  ...questionEntries,
  options: choicesSchema,
  min: countSchema,
  max: countSchema,
  default: v.nullish(v.array(scalarSchema)),
});

export function parseMultiChoice(json: JsonObject, settings: Settings): Stop {
  const [spec, content] = readContent(multiChoiceSchema, json, settings);
  const filter = spec.options.length >= FILTER_FROM;
  return pickMany({ ...spec, filter }, readChoices(spec.options, "options"), content, settings.locale);
}

export function pickMany(
  spec: ChoiceQuestion<readonly Scalar[]> & { readonly min?: number | undefined; readonly max?: number | undefined },
  { options, written, find }: Choices,
  content: Block[],
  locale: Locale,
): Stop {
  const words = questionWording[locale];
  const { question, filter, min = 0 } = spec;
  const max = Math.min(spec.max ?? options.length, options.length);
  checkRange(min, max, ["min"]);
  const preset = spec.default ? new Set(spec.default.map(find)) : undefined;
  if (preset && (preset.size < min || preset.size > max)) throw invalid(["default"], `must list ${min} to ${max}.`);
  const labels = options.filter(({ value }) => preset?.has(value)).map(({ label }) => label);
  return questionStop(
    spec,
    {
      content,
      control: { control: "multiselect", question, options, min, max, filter, default: preset && [...preset] },
      notes: [
        ...note(words.choose(words.between(min, max))),
        ...note(preset && words.preset(labels.join(", ") || "-")),
      ],
      result: (answer) => (answer as string[]).map(written),
    },
    locale,
  );
}
