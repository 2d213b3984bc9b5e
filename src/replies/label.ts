import { isObject, type Json } from "../common/json.ts";
import type { Control } from "../stops/spec/stop.ts";

/** The text of an answer to a menu: the option's label, or the free response. */
export function labelOf(control: Control, value: Json | undefined): string | undefined {
  if (control.control !== "select") return undefined;
  if (isObject(value) && typeof value.freeText === "string") return value.freeText;
  return control.options.find((each) => each.value === value)?.label;
}
