import type { Json } from "../../common/json.ts";
import { menuWording } from "../../locales/menu.ts";
import { readField } from "../../replies/form.ts";
import { fieldText } from "../../stops/questions/parameter-form.ts";
import type { FormField } from "../../stops/spec/prompt.ts";
import type { Frame } from "./control.ts";
import { el, fill, newId } from "./element.ts";
import { keyboardHints, limitsFault, limitsHint } from "./limits.ts";
import { textBox } from "./text-box.ts";

export interface FieldControl {
  readonly field: FormField;
  readonly row: HTMLElement;
  readonly box: HTMLElement;
  /** What it holds, or undefined after showing what is wrong. A field left to its default has no `value`. */
  read(): { value?: Json | undefined; said: string } | undefined;
  mark(message?: string): void;
}

export function fieldControl(field: FormField, { locale, words }: Frame): FieldControl {
  const { yes, no } = menuWording[locale];
  const spell = (value: Json): string => (value === true ? yes : value === false ? no : `${value}`);
  const preset = field.default === undefined ? "" : spell(field.default);
  const choices = field.type === "boolean" ? [yes, no] : field.options;
  const id = newId();
  const error = el("p", "hp-error");
  const ranged = (field.min ?? field.max) !== undefined;
  const limits = ranged ? fieldText(field, locale) : limitsHint(field, locale);
  const help = el(
    "div",
    { id: newId() },
    field.description && el("small", {}, field.description),
    limits && el("small", "hp-limits", limits),
    error,
  );
  const attributes = { id, "aria-describedby": help.id, "aria-required": `${field.required}` };
  // Options are read back by position, since their text has been cleaned.
  const listed = choices && (preset ? choices : ["", ...choices]);
  const options = listed?.map((choice) => el("option", { selected: choice === preset }, choice));
  const text = listed
    ? undefined
    : textBox({ ...attributes, ...keyboardHints(field, locale) }, preset, preset.includes("\n"));
  const box = text?.field ?? el("select", attributes, options);
  const untouched = box.value;

  function mark(message?: string): void {
    fill(error, message);
    box.ariaInvalid = `${message !== undefined}`;
  }
  box.oninput = () => mark();

  const optional = !field.required && field.default === undefined;
  const label = el("label", { for: id }, field.label, optional && el("small", {}, ` (${words.optional})`));
  return {
    field,
    box,
    mark,
    row: el("div", "hp-field", label, box, help),
    read() {
      const raw = "selectedIndex" in box ? (listed?.[box.selectedIndex] ?? "") : (text?.read() ?? "");
      if (field.default !== undefined && (box.value === untouched || raw.trim() === "")) return { said: preset };
      const { value, refusal } = readField(field, raw, locale);
      mark(refusal && ((raw.trim() && limitsFault(raw, field, locale)) || refusal.message));
      return refusal ? undefined : { value, said: value === undefined ? "—" : spell(value) };
    },
  };
}
