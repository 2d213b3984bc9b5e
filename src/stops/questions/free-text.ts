import * as v from "valibot";
import type { JsonObject } from "../../common/json.ts";
import { invalid } from "../../common/messages.ts";
import { questionWording } from "../../locales/questions.ts";
import { textSchema } from "../spec/common.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { checkRange, note, questionEntries, questionStop } from "./common.ts";
import { fitsLimits, limitsText, textLimitEntries } from "./text-limits.ts";

export const freeTextSchema = v.object({
  kind: v.literal("freeText"),
  ...questionEntries,
  ...textLimitEntries,
  multiline: v.optional(v.boolean()),
  secret: v.optional(v.boolean()),
  default: v.optional(textSchema),
});

export function parseFreeText(json: JsonObject, settings: Settings): Stop {
  const { locale } = settings;
  const words = questionWording[locale];
  const [spec, content] = readContent(freeTextSchema, json, settings);
  const { question, minLength, maxLength, pattern, multiline, secret, default: preset } = spec;
  const limits = { minLength, maxLength, pattern };
  checkRange(minLength, maxLength, ["minLength"]);
  if (preset !== undefined) {
    if (secret) throw invalid(["default"], "would be shown and journaled, so a secret cannot have one. Remove it.");
    if (fitsLimits(preset, limits, settings.matches) === false)
      throw invalid(["default"], `must be text ${limitsText(limits, "en")}.`);
  }
  const optional = minLength === 0;
  return questionStop(
    spec,
    {
      content,
      control: { control: "text", question, ...limits, multiline, secret, optional, default: preset },
      notes: note(limitsText(limits, locale), secret && words.secret, preset && words.preset(preset)),
    },
    locale,
  );
}
