import type * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { Locale } from "../../common/locale.ts";
import type { CommonSpec } from "../spec/common.ts";
import type { TYPES, TypeName } from "./table.ts";

/**
 * `Known`, with extra fields allowed. The first half of the union accepts a value typed by an interface, and the second
 * an object literal with extra fields.
 */
type Open<Known> = (Known & object) | (Known & { readonly [extra: string]: unknown });

/** A documented shape as hints: each field may be left out, and others added. */
type Hints<Shape> = Shape extends readonly (infer Member)[]
  ? readonly Hints<Member>[]
  : Shape extends object
    ? Open<{ readonly [Key in keyof Shape]?: Hints<Shape[Key]> | undefined }>
    : Shape;

interface Ask {
  readonly question?: string | undefined;
  /** Titles the options. At most 12 characters. */
  readonly header?: string | undefined;
  /** At most three, unless `maxOptions` says more. The free response is always added. */
  readonly options?: readonly (string | Open<AskOption>)[] | undefined;
  /** Up to 26. */
  readonly maxOptions?: number | undefined;
}

interface AskOption {
  /** May hold "(Recommended)". */
  readonly label: string;
  readonly description?: string | undefined;
  /** In place of its letter. Give one to every option, or to none. */
  readonly key?: string | undefined;
  readonly recommended?: boolean | undefined;
}

interface Suggestion {
  readonly text: string;
  readonly priority?: "P1" | "P2" | "P3" | (string & {}) | undefined;
  readonly action?: string | undefined;
  /** What prompted it. Not shown. */
  readonly pattern?: string | undefined;
}

interface Spec<Name, Data> extends CommonSpec {
  readonly type: Name;
  readonly title?: string | undefined;
  readonly data?: Data | undefined;
  readonly ask?: Open<Ask> | undefined;
  readonly suggestions?: readonly Open<Suggestion>[] | undefined;
}

type BuiltInSpec = {
  [Name in TypeName]: Spec<Name, Hints<v.InferInput<(typeof TYPES)[Name]["schema"]>>>;
}[TypeName];

/** A spec of one of the eight types, or of one of the `Custom` names. */
export type BreakpointSpec<Custom extends string = never> =
  BuiltInSpec | ([Custom] extends [never] ? never : Spec<Custom, unknown>);

interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type StandardResult<Data> =
  { readonly value: Data; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] };

/** What valibot, zod and arktype schemas have in common: https://standardschema.dev */
interface StandardSchema<Data> {
  readonly "~standard": { readonly validate: (value: unknown) => StandardResult<Data> | Promise<StandardResult<Data>> };
}

export interface CustomType<Data = unknown> {
  /** Drawn in brackets before the title. */
  readonly icon?: string | undefined;
  /** Defaults to true. If false, the type is only shown and asks nothing. */
  readonly interactive?: boolean | undefined;
  /** A synchronous Standard Schema for `data`. Its output is what `describe` gets. */
  readonly schema?: StandardSchema<Data> | undefined;
  describe(data: Data, options: { readonly locale: Locale }): readonly Block[];
}

/** A caller's own types, by name. Give `Data` as a map from each name to its data to have `describe` typed. */
export type CustomTypes<Data = Record<string, unknown>> = { readonly [Name in keyof Data]: CustomType<Data[Name]> };
