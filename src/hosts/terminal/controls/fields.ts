import type { Locale } from "../../../common/locale.ts";
import { menuWording } from "../../../locales/menu.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { readField } from "../../../replies/form.ts";
import { fieldText } from "../../../stops/questions/parameter-form.ts";
import type { FormField } from "../../../stops/spec/prompt.ts";

/** Why this text will not do for the field. */
export function faultOf(field: FormField, raw: string, locale: Locale): string | undefined {
  return readField(field, raw, locale).refusal?.message;
}

/** The form's value. Empty fields are left out, to take their defaults. */
export function formValue(fields: readonly FormField[], raws: readonly string[], locale: Locale): object {
  return Object.fromEntries(
    fields.flatMap((field, at) => {
      const value = raws[at]?.trim() ? readField(field, raws[at], locale).value : undefined;
      return value === undefined ? [] : [[field.name, value]];
    }),
  );
}

/** The value that this text gives, in words. Empty if it gives none. */
export function shownValue(field: FormField, raw: string, locale: Locale): string {
  const value = raw.trim() === "" ? field.default : (readField(field, raw, locale).value ?? raw);
  if (typeof value === "boolean") return menuWording[locale][value ? "yes" : "no"];
  return value === undefined || value === null ? "" : String(value);
}

export function choicesOf({ type, options = [] }: FormField, locale: Locale): readonly string[] {
  return type === "boolean" ? [menuWording[locale].yes, menuWording[locale].no] : options;
}

/** What the field takes, such as "whole number, 1 to 9, optional". */
export function expectation(field: FormField, locale: Locale): string {
  const optional = !field.required && field.default === undefined;
  return fieldText(field, locale) + (optional ? `, ${terminalWording[locale].optional}` : "");
}
