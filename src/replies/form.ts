import { isObject, type Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { printable, quote } from "../common/messages.ts";
import { replyWording } from "../locales/replies.ts";
import { fieldText, fitsField } from "../stops/questions/parameter-form.ts";
import { fold } from "../stops/spec/menu.ts";
import type { FormField } from "../stops/spec/prompt.ts";
import type { Matcher } from "../stops/spec/settings.ts";
import { halfWidth } from "./half-width.ts";
import { newMatcher } from "./pattern/matcher.ts";
import { asJson, type Reading, refused } from "./reading.ts";
import { yesOrNo } from "./yes-no.ts";

type FieldReading = Reading<Json | undefined>;

/** Reads what was typed into one field. Left blank, it is the default, or undefined if the field is optional. */
export function readField(field: FormField, raw: string, locale: Locale): FieldReading {
  return checkField(field, typedValue(field, raw, locale), locale, newMatcher());
}

/** Text that is not of the field's type stays text, and is then refused. */
function typedValue({ type, options = [] }: FormField, raw: string, locale: Locale): Json | undefined {
  const text = raw.trim();
  if (!text) return undefined;
  if (type === "string") return raw;
  if (type === "boolean") return yesOrNo(text, locale) ?? asJson(fold(text)) ?? text;
  if (type === "enum") {
    const [option, other] = options.filter((each) => fold(each) === fold(text));
    return other === undefined ? (option ?? text) : text;
  }
  // In English "1,500" could be either of two numbers, so only French has a decimal comma.
  const number = locale === "fr" ? halfWidth(text).replace(",", ".") : halfWidth(text);
  return /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(number) ? Number(number) : text;
}

function checkField(field: FormField, given: Json | undefined, locale: Locale, matches: Matcher): FieldReading {
  const words = replyWording[locale];
  const value = given === undefined ? field.default : given;
  const blank = value === undefined || (value === "" && field.minLength !== 0);
  if (blank && field.required) return refused(words.required);
  const fits = value === undefined || fitsField(value, field, matches);
  if (fits) return { value };
  if (fits === undefined) return refused(words.slowPattern);
  return refused(words.wrongField(printable(fieldText(field, locale)), quote(value)));
}

function unknownField(name: string, fields: readonly FormField[], locale: Locale): Reading {
  const names = fields.slice(0, 20).map((field) => quote(field.name));
  return refused(replyWording[locale].unknownField(quote(name), names.join(", ")));
}

export function readForm(fields: readonly FormField[], form: Json, locale: Locale): Reading {
  if (!isObject(form)) return refused(replyWording[locale].notAForm);
  const given = new Map(Object.entries(form));
  const matches = newMatcher();
  const filled: [string, Json][] = [];
  const faults: { name: string; message: string }[] = [];
  for (const field of fields) {
    const { value, refusal } = checkField(field, given.get(field.name), locale, matches);
    given.delete(field.name);
    if (refusal) faults.push({ name: field.name, message: refusal.message });
    else if (value !== undefined) filled.push([field.name, value]);
  }
  const [stray] = given.keys();
  if (stray !== undefined) return unknownField(stray, fields, locale);
  if (faults.length === 0) return { value: Object.fromEntries(filled) };
  return {
    refusal: { message: faults.map(({ name, message }) => `${printable(name)}: ${message}`).join(" "), fields: faults },
  };
}

/** A JSON object, or `name=value` pairs. A comma ends a value only where another `name=` follows it. */
export function readTypedForm(fields: readonly FormField[], text: string, locale: Locale): Reading {
  const words = replyWording[locale];
  const json = asJson(text);
  if (isObject(json)) return readForm(fields, json, locale);

  const exact = new Map(fields.map((field) => [field.name, field]));
  const folded = new Map<string, FormField | undefined>();
  // If two names differ only in case, that spelling is ambiguous and matches neither.
  for (const field of fields) folded.set(fold(field.name), folded.has(fold(field.name)) ? undefined : field);
  const given = new Map<string, Json | undefined>();
  for (const pair of text.split(/[,;\n](?=[^,;\n=]+=)/)) {
    const equals = pair.indexOf("=");
    if (equals < 0) return refused(words.notAForm);
    const name = pair.slice(0, equals).trim();
    const field = exact.get(name) ?? folded.get(fold(name));
    if (!field) return unknownField(name, fields, locale);
    if (given.has(field.name)) return refused(words.twice(quote(name)));
    const raw = pair.slice(equals + 1).trim();
    const quoted = asJson(raw);
    given.set(field.name, typedValue(field, typeof quoted === "string" ? quoted : raw, locale));
  }
  return readForm(fields, Object.fromEntries(given), locale);
}
