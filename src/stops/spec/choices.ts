import * as v from "valibot";
import { didYouMean } from "../../common/checked.ts";
import { HoldpointError } from "../../common/error.ts";
import { MAX_OPTIONS } from "../../common/limits.ts";
import { invalid, quote } from "../../common/messages.ts";
import { findSlips } from "../../common/slips.ts";
import { textSchema } from "./common.ts";
import { toOptions } from "./menu.ts";
import type { Option } from "./prompt.ts";

export type Scalar = string | number | boolean;

/** One option of a question or of a menu-style SHOULD. */
export type ChoiceSpec =
  | Scalar
  | {
      readonly label: string;
      /** The answer when this option is chosen. Defaults to the label. */
      readonly value?: Scalar | undefined;
      /** What to type, in place of a letter. */
      readonly key?: string | undefined;
      readonly description?: string | undefined;
      readonly recommended?: boolean | undefined;
    };

export type ChoiceValue<Choice> = Choice extends { value: infer Value extends Scalar }
  ? Value
  : Choice extends { label: infer Label }
    ? Label
    : Choice;

export const scalarSchema = v.union([v.string(), v.number(), v.boolean()]);

const optionSchema = v.looseObject({
  label: textSchema,
  value: v.nullish(scalarSchema),
  key: v.nullish(textSchema),
  description: v.nullish(textSchema),
  recommended: v.nullish(v.boolean()),
});

const OPTION_FIELDS = Object.keys(optionSchema.entries);

export const choicesSchema = v.pipe(
  v.array(v.union([scalarSchema, optionSchema], "must be text, or a map with a label.")),
  v.minLength(1, "is empty. List at least one."),
);

export interface Choices {
  readonly options: Option[];
  /** Hosts and journals hold values as text. This gives back the number or boolean that the caller wrote. */
  readonly written: (value: string) => Scalar;
  /** Checks a default against the options. */
  readonly find: (value: Scalar) => string;
}

export function readChoices(choices: v.InferOutput<typeof choicesSchema>, field: string): Choices {
  if (choices.length > MAX_OPTIONS) {
    throw new HoldpointError("limit", `${field}: has more than 10,000 entries. Narrow the list.`, { path: [field] });
  }
  const values = new Map<string, Scalar>();
  const options = choices.map((choice, index) => {
    const option = typeof choice === "object" ? choice : { label: String(choice), value: choice };
    // An unknown key is an error, because one such as `disabled` would silently have no effect.
    const unknown = Object.keys(option).find((key) => !OPTION_FIELDS.includes(key));
    if (unknown) {
      const hint = didYouMean(findSlips(optionSchema, option).find(({ written }) => written === unknown)?.meant);
      throw invalid([field, index, unknown], `is not part of an option, which has ${OPTION_FIELDS.join(", ")}.${hint}`);
    }
    const value = option.value ?? option.label;
    values.set(String(value), value);
    return { ...option, value: String(value) };
  });
  return {
    options: toOptions(options, [field]),
    written: (value) => values.get(value) ?? value,
    find(value) {
      if (!values.has(String(value))) throw invalid(["default"], `${quote(value)} is not among the ${field}.`);
      return String(value);
    },
  };
}
