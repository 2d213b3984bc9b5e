import * as v from "valibot";
import type { Block } from "../../renderers/view.ts";
import type { Json, JsonObject } from "../json.ts";
import { type CommonSpec, commonEntries, textSchema } from "./common.ts";
import { describeData } from "./data.ts";
import { checked, invalid } from "./issues.ts";
import { nearest } from "./nearest.ts";
import type { Settings } from "./settings.ts";

/** What a checkpoint or a question may show besides what it asks. */
export interface ContentSpec extends CommonSpec {
  readonly title?: string | undefined;
  readonly details?: string | undefined;
  /** Any JSON, laid out as fields, lists and tables. */
  readonly context?: unknown;
}

export const contentEntries = {
  ...commonEntries,
  title: v.nullish(textSchema),
  details: v.nullish(textSchema),
  context: v.optional(v.unknown()),
};

/**
 * Checks a checkpoint or a question, and lays out its content. A key that looks like a misspelling is an error, since
 * `phrse` would quietly weaken a MUST. Any other unknown key is shown.
 */
export function readContent<Schema extends v.GenericSchema & { readonly entries: object }>(
  schema: Schema,
  json: JsonObject,
  { locale, warn }: Settings,
): [spec: v.InferOutput<Schema>, content: Block[]] {
  const known = Object.keys(schema.entries);
  const extra = Object.entries(json).filter(([key, value]) => value !== undefined && !known.includes(key));
  for (const [key] of extra.slice(0, known.length)) {
    const meant = nearest(key, known, key.length > 5 ? 2 : 1);
    if (meant && json[meant] === undefined) throw invalid([key], `is not a known field. Did you mean "${meant}"?`);
    warn([key], "is not a known field, so it is only shown.");
  }
  const spec = checked(schema, json);
  const { blocks, details, context } = spec as { blocks?: Block[]; details?: string; context?: Json };
  const content: Block[][] = [
    blocks ?? [],
    details ? [{ block: "paragraph", text: details }] : [],
    context == null ? [] : describeData(context, locale),
    extra.length > 0 ? describeData(Object.fromEntries(extra), locale) : [],
  ];
  return [spec, content.flat()];
}
