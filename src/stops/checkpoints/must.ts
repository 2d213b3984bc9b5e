import * as v from "valibot";
import type { Part, Requirement } from "../../../machines/terms.ts";
import type { Block, View } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { invalid } from "../../common/messages.ts";
import { checkpointWording } from "../../locales/checkpoints.ts";
import { filledSchema } from "../spec/common.ts";
import { readContent } from "../spec/content.ts";
import type { Settings } from "../spec/settings.ts";
import type { Asked, Stop } from "../spec/stop.ts";
import { askedIn, checkpointEntries, checkpointView } from "./common.ts";

export const requiresSchema = v.pipe(
  v.array(v.picklist(["check", "phrase", "confirm"])),
  v.minLength(1, "is empty. A MUST requires check, phrase or confirm."),
);

export const mustSchema = v.object({
  tier: v.literal("MUST"),
  ...checkpointEntries,
  condition: v.nullish(filledSchema),
  next: v.nullish(filledSchema),
  rationalizations: v.nullish(v.array(v.object({ excuse: filledSchema, reality: filledSchema }))),
  phrase: v.nullish(filledSchema),
  confirm: v.nullish(v.boolean()),
  requires: v.nullish(requiresSchema),
});

/**
 * What a MUST requires. A `phrase` or `confirm` is required even if `requires` omits it, so that neither is silently
 * ignored.
 */
export function requirementsOf(spec: { requires?: unknown; phrase?: unknown; confirm?: unknown }): Requirement[] {
  const requires = new Set(spec.requires as Requirement[] | undefined);
  if (spec.phrase != null) requires.add("phrase");
  if (spec.confirm === true || requires.size === 0) requires.add("confirm");
  return [...requires];
}

export function parseMust(json: JsonObject, settings: Settings): Stop {
  if (json.check !== undefined) {
    throw invalid(
      ["check"],
      "a spec cannot hold a check. Write `requires: [check]`, and pass it in code or by --check.",
    );
  }
  const { locale, warn } = settings;
  const words = checkpointWording[locale];
  const [spec, content] = readContent(mustSchema, json, settings);
  const requires = requirementsOf(spec);
  const phrase = spec.phrase?.trim();
  if (requires.includes("phrase") && !phrase) throw invalid(["phrase"], "is required but missing. Say what to type.");
  if (!spec.condition && !spec.description) throw invalid(["condition"], "is missing. Say what must be true to go on.");
  if (!spec.rationalizations?.length) warn(["rationalizations"], "is missing. List the excuses for skipping this.");
  if (!spec.next) warn(["next"], "is missing. Name the step that must wait.");

  const condition = spec.condition ?? requires.map((requirement) => words.conditions[requirement]).join(words.and);
  const blocker: Block[] = [{ block: "paragraph", text: words.until(withoutFullStop(condition)), tone: "bad" }];
  if (spec.next) blocker.push({ block: "paragraph", text: words.stopBefore(withoutFullStop(spec.next)) });
  const rows = spec.rationalizations?.map(({ excuse, reality }) => [`"${excuse}"`, reality]) ?? [];
  if (rows.length > 0) content.push({ block: "table", columns: [words.rationalization, words.reality], rows });
  const view = checkpointView("MUST", spec, [content, blocker], locale);

  function ask(part: Part, reason?: string): Asked {
    if (part === "retry") return askRetry(view, reason, locale);
    if (part !== "phrase" || !phrase) return askedIn(view, { control: "confirm", question: words.confirm }, locale);
    return {
      ...askedIn(view, { control: "text", question: words.typePhrase(phrase), declinable: true }, locale),
      phrase,
    };
  }

  const first = (["phrase", "confirm"] as const).find((part) => requires.includes(part));
  return { name: "MUST", view: first ? ask(first).view : view, rules: { requires, phrase }, ask, result: () => true };
}

function withoutFullStop(text: string): string {
  return text.trim().replace(/\.$/, "");
}

function askRetry(view: View, reason: string | undefined, locale: Locale): Asked {
  const { checkFailed, retry, stop } = checkpointWording[locale];
  const options = [
    { key: "R", ...retry, value: "retry" },
    { key: "S", ...stop, value: "stop" },
  ];
  const question = reason ? `${checkFailed} ${reason}` : checkFailed;
  return { ...askedIn(view, { control: "select", question, options }, locale), no: "stop" };
}
