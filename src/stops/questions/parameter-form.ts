import * as v from "valibot";
import type { Field } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import { MAX_OPTIONS } from "../../common/limits.ts";
import type { Locale } from "../../common/locale.ts";
import type { Path } from "../../common/messages.ts";
import { invalid, quote } from "../../common/messages.ts";
import { questionWording } from "../../locales/questions.ts";
import { scalarSchema } from "../spec/choices.ts";
import { filledSchema, textSchema } from "../spec/common.ts";
import { readContent } from "../spec/content.ts";
import type { FormField } from "../spec/prompt.ts";
import type { Matcher, Settings } from "../spec/settings.ts";
import type { Stop } from "../spec/stop.ts";
import { checkRange, questionEntries, questionStop, rangeText } from "./common.ts";
import { fitsLimits, limitsText, textLimitEntries } from "./text-limits.ts";

const fieldEntries = {
  name: filledSchema,
  label: v.optional(filledSchema),
  description: v.optional(textSchema),
  type: v.picklist(["string", "number", "integer", "boolean", "enum"]),
  required: v.optional(v.boolean()),
  default: v.optional(scalarSchema),
  min: v.optional(v.number()),
  max: v.optional(v.number()),
  ...textLimitEntries,
  options: v.optional(v.pipe(v.array(textSchema), v.maxLength(MAX_OPTIONS, "has more than 10,000 entries."))),
};

const fieldSchema = v.strictObject(fieldEntries, ({ expected, input }) => {
  if (expected === "never") return `is not part of a field, which has ${Object.keys(fieldEntries).join(", ")}.`;
  return input === undefined ? "is missing. Add it." : "must be a map with a name and a type.";
});

export const parameterFormSchema = v.object({
  kind: v.literal("parameterForm"),
  ...questionEntries,
  fields: v.pipe(v.array(fieldSchema), v.minLength(1, "is empty. List at least one field.")),
});

export function parseParameterForm(json: JsonObject, settings: Settings): Stop {
  const { locale } = settings;
  const [spec, content] = readContent(parameterFormSchema, json, settings);
  const names = new Set<string>();
  const fields = spec.fields.map((written, index): FormField => {
    const { name, label = name, required = false } = written;
    if (names.has(name)) throw invalid(["fields", index], `repeats the name ${quote(name)}. Make each one different.`);
    names.add(name);
    return checkField({ ...written, label, required }, ["fields", index], settings);
  });
  return questionStop(
    spec,
    {
      content,
      control: { control: "form", question: spec.question, fields },
      notes: [{ block: "fields", fields: fields.map((field) => describeField(field, locale)) }],
    },
    locale,
  );
}

/** The field types that each limit applies to. On any other type it is an error, because it would not be enforced. */
const LIMITS = {
  min: "number or integer",
  max: "number or integer",
  minLength: "string",
  maxLength: "string",
  pattern: "string",
  options: "enum",
};

function checkField(field: FormField, path: Path, { matches }: Settings): FormField {
  for (const [limit, types] of Object.entries(LIMITS)) {
    if (String(field[limit as keyof FormField] ?? "") && !types.includes(field.type)) {
      throw invalid([...path, limit], `is only for the type ${types}. Remove it, or change the type.`);
    }
  }
  if (field.type === "enum" && !field.options?.length)
    throw invalid([...path, "options"], "is missing. List the values.");
  checkRange(field.min, field.max, [...path, "min"]);
  checkRange(field.minLength, field.maxLength, [...path, "minLength"]);
  if (field.default === undefined || fitsField(field.default, field, matches) !== false) return field;
  throw invalid([...path, "default"], `${quote(field.default)} does not fit the field: ${fieldText(field, "en")}.`);
}

/** Undefined if its pattern would take too long to tell. */
export function fitsField(value: unknown, field: FormField, matches: Matcher | undefined): boolean | undefined {
  const { type, min = -Infinity, max = Infinity } = field;
  if (type === "boolean") return typeof value === "boolean";
  if (type === "enum") return field.options?.includes(value as string) === true;
  if (type === "string") return typeof value === "string" && fitsLimits(value, field, matches);
  const fits = type === "integer" ? Number.isSafeInteger : Number.isFinite;
  return fits(value) && (value as number) >= min && (value as number) <= max;
}

/** What a field takes, such as "whole number, 1 to 10". */
export function fieldText(field: FormField, locale: Locale): string {
  const type = questionWording[locale].types[field.type];
  if (field.type === "enum") return `${type} ${field.options?.join(" | ")}`;
  return [type, rangeText(field.min, field.max, locale), limitsText(field, locale)].filter(Boolean).join(", ");
}

function describeField(field: FormField, locale: Locale): Field {
  const words = questionWording[locale];
  const need = field.required ? words.required : words.optional;
  const facts = `${fieldText(field, locale)}, ${field.default === undefined ? need : words.preset(String(field.default))}`;
  const about = [field.label !== field.name && field.label, field.description].filter(Boolean).join(": ");
  return { label: field.name, value: about ? `${about} (${facts})` : facts };
}
