import type { Json } from "../common/json.ts";
import type { Refusal } from "../stops/spec/prompt.ts";

/** A valid answer, or why there is none. */
export type Reading<Value = Json> =
  { readonly value: Value; readonly refusal?: undefined } | { readonly value?: undefined; readonly refusal: Refusal };

export function refused(message: string): { readonly refusal: Refusal } {
  return { refusal: { message } };
}

/** Typed text as JSON, if it is that. */
export function asJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
