import * as v from "valibot";
import type { JsonObject } from "../../common/json.ts";
import { invalid } from "../../common/messages.ts";
import { readChoices } from "../spec/choices.ts";
import { textSchema } from "../spec/common.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { pickOne } from "./choice.ts";
import { countSchema, questionEntries } from "./common.ts";
import { pickMany } from "./multi-choice.ts";

export const fileSelectSchema = v.object({
  kind: v.literal("fileSelect"),
  ...questionEntries,
  files: v.pipe(v.array(textSchema), v.minLength(1, "is empty. List at least one file.")),
  multiple: v.optional(v.boolean()),
  min: countSchema,
  max: countSchema,
  default: v.nullish(v.union([v.string(), v.array(v.string())])),
});

export function parseFileSelect(json: JsonObject, settings: Settings): Stop {
  const [{ default: preset, ...spec }, content] = readContent(fileSelectSchema, json, settings);
  const files = readChoices(spec.files, "files");
  if (spec.multiple) {
    const presets = typeof preset === "string" ? [preset] : preset;
    return pickMany({ ...spec, default: presets, filter: true }, files, content, settings.locale);
  }
  if (Array.isArray(preset) || (spec.min ?? spec.max) !== undefined) {
    throw invalid(["multiple"], "must be true for min, max or a list as the default.");
  }
  return pickOne({ ...spec, default: preset, filter: true }, files, content, settings.locale);
}
