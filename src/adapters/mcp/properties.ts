import { plainLine } from "../../guard/plain.ts";
import type { Input } from "../../index.ts";
import type { mcpWording } from "../../locales/mcp.ts";

export type Words = (typeof mcpWording)["en"];

/** One member of an elicitation's flat schema. */
export interface Property {
  readonly type: "string" | "number" | "integer" | "boolean" | "array";
  readonly [keyword: string]: unknown;
}

/** `enumNames`, unlike `oneOf`, is understood by every revision that has elicitation. */
interface Menu extends Property {
  readonly enum: string[];
  readonly enumNames: string[];
}

type Field = Extract<Input, { control: "form" }>["fields"][number];
type Option = Extract<Input, { control: "select" }>["options"][number];

export function oneOf(options: readonly Option[], words: Words): Menu {
  return {
    type: "string",
    enum: options.map(({ value }) => value),
    // The descriptions are at the end of the message too, which a dialog may not show.
    enumNames: options.map(({ label, recommended, description }) => {
      const name = plainLine(label) + (recommended ? ` (${words.recommended})` : "");
      return description ? `${name}: ${plainLine(description)}` : name;
    }),
  };
}

/**
 * Yes or no as a menu, because a checkbox that nobody touched would be sent as a no. Yes comes first only if it is the
 * default.
 */
export function yesOrNo(words: Words, preset: boolean | undefined): Menu {
  const order = preset ? (["yes", "no"] as const) : (["no", "yes"] as const);
  return { type: "string", enum: [...order], enumNames: order.map((value) => words[value]) };
}

/**
 * The property name for a form field. A name that an SDK would drop or inherit, or that could clash with ours, is
 * replaced by the field's position, as in `_2`.
 */
export function fieldName({ name }: Field, index: number): string {
  return /^[a-z][\w-]*$/i.test(name) && !(name in Object.prototype) ? name : `_${index + 1}`;
}

export function fieldProperty(field: Field, words: Words): Property {
  const preset = field.default === undefined ? undefined : words.preset(String(field.default));
  const description = [field.description, preset].filter(Boolean).join(" ");
  return {
    ...fieldType(field, words),
    title: plainLine(field.label),
    ...(description && { description: plainLine(description) }),
  };
}

function fieldType({ type, options = [], min, max, default: preset }: Field, words: Words): Property {
  if (type === "enum") return { type: "string", enum: [...options], enumNames: options.map(plainLine) };
  if (type === "boolean" && preset === true) return yesOrNo(words, preset);
  return { type, ...(min !== undefined && { minimum: min }), ...(max !== undefined && { maximum: max }) };
}

export function fieldValue({ type }: Field, given: unknown): unknown {
  return type === "boolean" && (given === "yes" || given === "no") ? given === "yes" : given;
}
