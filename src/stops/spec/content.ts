import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import { checked, didYouMean } from "../../common/checked.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import { invalid } from "../../common/messages.ts";
import { nearest } from "../../common/nearest.ts";
import { findSlips } from "../../common/slips.ts";
import { type CommonSpec, commonEntries, textSchema } from "./common.ts";
import { describeData } from "./data.ts";
import { holdHint } from "./hold.ts";
import { limitWarnings, type Settings, warnOfSlips } from "./settings.ts";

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
 * Checks a checkpoint or a question, and lays out its content. A top-level key that looks like a misspelling is an
 * error, since `phrse` would quietly weaken a MUST. Any other unknown top-level key is shown, with a warning. A slip
 * that is not an error only warns, because specs in existing journals must still parse.
 */
export function readContent<Schema extends v.GenericSchema & { readonly entries: v.ObjectEntries }>(
  schema: Schema,
  json: JsonObject,
  settings: Settings,
): [spec: v.InferOutput<Schema>, content: Block[]] {
  const { locale, warn } = settings;
  const unknown = Object.keys(json).filter((key) => json[key] !== undefined && !Object.hasOwn(schema.entries, key));
  // Below the top level, a slip is an error everywhere but in `blocks`, so most specs need no search.
  const slips = unknown.length > 0 || json.blocks != null ? findSlips(schema, json) : [];
  const known = unknown.length > 0 ? Object.keys(schema.entries) : [];
  const reported = unknown.slice(0, known.length);
  for (const key of reported) {
    const meant = nearest(key, known, key.length > 5 ? 2 : 1);
    if (meant && json[meant] === undefined) throw invalid([key], `is not a known field.${didYouMean(meant)}`);
    const slip = slips.find(({ parent, written }) => parent.length === 0 && written === key);
    warn([key], `is not a known field, so it is only shown.${holdHint(key, json[key]) || didYouMean(slip?.meant)}`);
  }
  const spec = checked(schema, json);
  if (slips.length > 0) {
    const unreported = slips.filter(({ parent, written }) => parent.length > 0 || !reported.includes(written));
    warnOfSlips(unreported, limitWarnings(settings));
  }
  const { blocks, details, context } = spec as { blocks?: Block[]; details?: string; context?: Json };
  const content = ([] as Block[]).concat(
    blocks ?? [],
    details ? [{ block: "paragraph", text: details }] : [],
    context == null ? [] : describeData(context, locale),
    unknown.length > 0 ? describeData(Object.fromEntries(unknown.map((key) => [key, json[key]])), locale) : [],
  );
  return [spec, content];
}
