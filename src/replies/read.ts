import type { Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import { replyWording } from "../locales/replies.ts";
import type { Asked, Control } from "../stops/spec/stop.ts";
import { readForm, readTypedForm } from "./form.ts";
import { readSelections, readTypedSelections } from "./multiselect.ts";
import { type Reading, refused } from "./reading.ts";
import { readSelection, readTypedSelection } from "./select.ts";
import { readPhrase, readText } from "./text.ts";
import { yesOrNo } from "./yes-no.ts";

/**
 * Checks a structured answer. An accepted answer is accepted unchanged when it is read again, which replay relies on.
 */
export function readValue({ control, phrase, no }: Asked, value: Json, locale: Locale): Reading {
  switch (control.control) {
    case "select":
      return readSelection(control, value === false ? (no ?? value) : value, locale);
    case "multiselect":
      return readSelections(control, value, locale);
    case "confirm":
      return typeof value === "boolean" ? { value } : refused(replyWording[locale].notYesOrNo(quote(value)));
    case "text":
      return phrase === undefined ? readText(control, value, locale) : readPhrase(phrase, value, locale);
    case "form":
      return readForm(control.fields, value, locale);
  }
}

/** Reads what a person typed. Blank text is never an answer. */
export function readTyped(asked: Asked, text: string, locale: Locale): Reading {
  const { control, no } = asked;
  if (!text.trim()) return refused(replyWording[locale].empty);
  switch (control.control) {
    case "select":
      return no && yesOrNo(text, locale) === false ? { value: no } : readTypedSelection(control, text, locale);
    case "multiselect":
      return readTypedSelections(control, text, locale);
    case "confirm":
      return readValue(asked, yesOrNo(text, locale) ?? text.trim(), locale);
    case "text":
      return readValue(asked, text, locale);
    case "form":
      return readTypedForm(control.fields, text, locale);
  }
}

export function readDefault(asked: Asked, locale: Locale): Reading {
  const preset = defaultOf(asked.control);
  return preset === undefined ? refused(replyWording[locale].noDefault) : readValue(asked, preset, locale);
}

function defaultOf(control: Control): Json | undefined {
  if (control.control !== "form") return control.default;
  return control.fields.some((field) => field.default !== undefined) ? {} : undefined;
}
