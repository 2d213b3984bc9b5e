import type { ChoiceSpec, ChoiceValue, Scalar } from "../spec/choices.ts";
import type { ContentSpec } from "../spec/content.ts";

/** The part of a Standard Schema (standardschema.dev) that we call: valibot, zod and arktype all have it. */
export interface Validator<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
    readonly types?: { readonly output: Output } | undefined;
  };
}

type Validation<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly { readonly message: string }[] };

interface Question<Kind extends string> extends ContentSpec {
  readonly kind: Kind;
  readonly question: string;
}

interface Counted {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

interface Textual {
  readonly minLength?: number | undefined;
  readonly maxLength?: number | undefined;
  readonly pattern?: string | RegExp | undefined;
  readonly default?: string | undefined;
}

export type FieldSpec = {
  readonly name: string;
  readonly label?: string | undefined;
  readonly description?: string | undefined;
  readonly required?: boolean | undefined;
} & (
  | ({ readonly type: "string" } & Textual)
  | ({ readonly type: "number" | "integer"; readonly default?: number | undefined } & Counted)
  | { readonly type: "boolean"; readonly default?: boolean | undefined }
  | { readonly type: "enum"; readonly options: readonly string[]; readonly default?: string | undefined }
);

export type QuestionSpec =
  | (Question<"choice"> & { readonly options: readonly ChoiceSpec[]; readonly default?: Scalar | undefined })
  | (Question<"multiChoice"> &
      Counted & { readonly options: readonly ChoiceSpec[]; readonly default?: readonly Scalar[] | undefined })
  | (Question<"freeText"> &
      Textual & {
        readonly multiline?: boolean | undefined;
        readonly secret?: boolean | undefined;
        readonly validate?: Validator | undefined;
      })
  | (Question<"confirm"> & { readonly default?: boolean | undefined })
  | (Question<"fileSelect"> &
      Counted & {
        readonly files: readonly string[];
        readonly multiple?: boolean | undefined;
        readonly default?: string | readonly string[] | undefined;
      })
  | (Question<"parameterForm"> & { readonly fields: readonly FieldSpec[] });

type FieldValue<Field> = Field extends { type: "enum"; options: readonly (infer Value)[] }
  ? Value
  : Field extends { type: "string" }
    ? string
    : Field extends { type: "boolean" }
      ? boolean
      : number;

type Filled = { required: true } | { default: Scalar };

type Flat<Members> = { [Name in keyof Members]: Members[Name] } & {};

type FormValue<Field extends FieldSpec> = Flat<
  { [Each in Extract<Field, Filled> as Each["name"]]: FieldValue<Each> } & {
    [Each in Exclude<Field, Filled> as Each["name"]]?: FieldValue<Each>;
  }
>;

type OneOrMany<File, Multiple> = Multiple extends true ? File[] : File;

/** The type of the answer to a question. */
export type Answer<Spec> = Spec extends { kind: "choice"; options: readonly (infer Choice)[] }
  ? ChoiceValue<Choice>
  : Spec extends { kind: "multiChoice"; options: readonly (infer Choice)[] }
    ? ChoiceValue<Choice>[]
    : Spec extends { kind: "fileSelect"; files: readonly (infer File)[] }
      ? OneOrMany<File, "multiple" extends keyof Spec ? Spec["multiple"] : false>
      : Spec extends { kind: "parameterForm"; fields: readonly (infer Field extends FieldSpec)[] }
        ? FormValue<Field>
        : Spec extends { kind: "confirm" }
          ? boolean
          : Spec extends { validate: { "~standard": { types?: { output: infer Output } | undefined } } }
            ? Output
            : string;
