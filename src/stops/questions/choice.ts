import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { questionWording } from "../../locales/questions.ts";
import { type Choices, choicesSchema, readChoices, type Scalar, scalarSchema } from "../spec/choices.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { note, questionEntries, questionStop } from "./common.ts";

export const choiceSchema = v.object({
  kind: v.literal("choice"),
  ...questionEntries,
  options: choicesSchema,
  default: v.nullish(scalarSchema),
});

/** Longer lists have no letters, and are quicker to search than to scroll. */
export const FILTER_FROM = 27;

export interface ChoiceQuestion<Preset> {
  readonly kind: string;
  readonly question: string;
  readonly title?: string | null | undefined;
  readonly default?: Preset | null | undefined;
  readonly filter: boolean;
}

export function parseChoice(json: JsonObject, settings: Settings): Stop {
  const [spec, content] = readContent(choiceSchema, json, settings);
  const filter = spec.options.length >= FILTER_FROM;
  return pickOne({ ...spec, filter }, readChoices(spec.options, "options"), content, settings.locale);
}

export function pickOne(spec: ChoiceQuestion<Scalar>, choices: Choices, content: Block[], locale: Locale): Stop {
  const { question, filter } = spec;
  const { options, written, find } = choices;
  const preset = spec.default == null ? undefined : find(spec.default);
  const label = options.find(({ value }) => value === preset)?.label;
  return questionStop(
    spec,
    {
      content,
      control: { control: "select", question, options, filter, default: preset },
      notes: note(label && questionWording[locale].preset(label)),
      result: (answer) => written(answer as string),
    },
    locale,
  );
}
