import * as v from "valibot";
import type { JsonObject } from "../../common/json.ts";
import { invalid } from "../../common/messages.ts";
import { checkpointWording } from "../../locales/checkpoints.ts";
import { choicesSchema, readChoices, scalarSchema } from "../spec/choices.ts";
import { filledSchema } from "../spec/common.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { actionOf, askedIn, asQuestion, checkpointEntries, checkpointView } from "./common.ts";

export const shouldSchema = v.object({
  tier: v.literal("SHOULD"),
  ...checkpointEntries,
  action: v.nullish(filledSchema),
  risk: v.nullish(filledSchema),
  skipLabel: v.nullish(filledSchema),
  skipOn: v.nullish(v.picklist(["yes", "no"])),
  options: v.nullish(choicesSchema),
  default: v.nullish(scalarSchema),
});

export function parseShould(json: JsonObject, settings: Settings): Stop {
  const { locale, warn } = settings;
  const words = checkpointWording[locale];
  const [spec, content] = readContent(shouldSchema, json, settings);
  const action = actionOf(spec);
  const question = asQuestion(action, locale);
  if (spec.risk) content.push({ block: "fields", fields: [{ label: words.risk, value: spec.risk, tone: "warn" }] });
  const view = checkpointView("SHOULD", spec, [content], locale);

  if (spec.options) {
    const { options, written, find } = readChoices(spec.options, "options");
    const preset = spec.default == null ? undefined : find(spec.default);
    const asked = askedIn(view, { control: "select", question, options, default: preset }, locale);
    return { name: "SHOULD", view: asked.view, ask: () => asked, result: ({ answer }) => written(answer as string) };
  }

  if ((spec.default ?? true) !== true) throw invalid(["default"], "a SHOULD defaults to yes. For no, make it a MAY.");
  if (!spec.details) warn(["details"], "is missing. Say what this does.");
  if (!spec.risk) warn(["risk"], "is missing. Say what skipping it risks.");
  const asked = askedIn(view, { control: "confirm", question, default: true }, locale);
  const skipped = (spec.skipLabel ?? spec.description ?? action).trim().replace(/\s+/g, " ");
  return {
    name: "SHOULD",
    view: asked.view,
    rules: { skipOn: spec.skipOn === "yes" },
    ask: () => asked,
    result: ({ answer }) => answer,
    skipLine: (unattended) => (unattended ? words.skippedByDefault : words.skippedByUser)(skipped),
  };
}
