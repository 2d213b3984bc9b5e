import * as v from "valibot";
import type { JsonObject } from "../../common/json.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { questionEntries, questionStop } from "./common.ts";

export const confirmSchema = v.object({
  kind: v.literal("confirm"),
  ...questionEntries,
  default: v.optional(v.boolean()),
});

export function parseConfirm(json: JsonObject, settings: Settings): Stop {
  const [spec, content] = readContent(confirmSchema, json, settings);
  const control = { control: "confirm", question: spec.question, default: spec.default } as const;
  return questionStop(spec, { content, control }, settings.locale);
}
