import type { Reading } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";

/** A number from 0 to 100, also when it is written "65", "65%" or "65/100". */
export function outOf100(value: Json | undefined): number | undefined {
  const digits = typeof value === "string" ? /^(\d{1,3}(?:\.\d+)?) ?(?:%|\/ ?100)?$/.exec(value.trim())?.[1] : value;
  const number = typeof digits === "string" ? Number(digits) : digits;
  return typeof number === "number" && number >= 0 && number <= 100 ? number : undefined;
}

/** 0.85, 85 and "85%" all give 85%. Nothing is rounded: 0.999 is not a certainty. */
export function percentage(value: Json | undefined): Omit<Reading, "label"> | undefined {
  const number = outOf100(value);
  if (number === undefined) return undefined;
  const fraction = number <= 1 && !/[%/]/.test(String(value));
  const percent = fraction ? Number((number * 100).toPrecision(15)) : number;
  return { ratio: percent / 100, text: `${percent}%` };
}
