import * as v from "valibot";
import type { JsonObject } from "../../common/json.ts";
import { filledSchema } from "../spec/common.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { actionOf, askedIn, asQuestion, checkpointEntries, checkpointView } from "./common.ts";

export const maySchema = v.object({ tier: v.literal("MAY"), ...checkpointEntries, action: v.nullish(filledSchema) });

export function parseMay(json: JsonObject, settings: Settings): Stop {
  const { locale } = settings;
  const [spec, content] = readContent(maySchema, json, settings);
  const question = asQuestion(actionOf(spec), locale);
  const view = checkpointView("MAY", spec, [content], locale);
  const asked = askedIn(view, { control: "confirm", question, default: false }, locale);
  return { name: "MAY", view: asked.view, ask: () => asked, result: ({ answer }) => answer };
}
