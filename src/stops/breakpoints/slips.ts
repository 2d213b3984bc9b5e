import * as v from "valibot";
import type { JsonObject } from "../../common/json.ts";
import { alsoReads, findSlips, type Nested } from "../../common/slips.ts";
import { commonEntries } from "../spec/common.ts";
import type { Settings } from "../spec/settings.ts";
import { limitWarnings, warnOfSlips } from "../spec/settings.ts";
import { askSchema } from "./ask.ts";
import { optionalText, text } from "./shape.ts";
import { suggestionsSchema } from "./suggestions.ts";
import type { BreakpointType } from "./type.ts";

export interface SlipSettings extends Settings {
  /** Warns of every slip in the spec. Only the first call does anything. */
  readonly checkSlips: () => void;
}

/**
 * Settings that search a breakpoint for slips only when there is a reason to: before its first warning, or when the
 * parser meets an unknown key and calls `checkSlips`. A spec in the documented shape does not pay for the search.
 */
export function withSlipCheck(given: Settings, spec: JsonObject, type: BreakpointType | undefined): SlipSettings {
  if (given.unheard) return { locale: given.locale, unheard: true, checkSlips: ignore, warn: ignore };
  const settings = limitWarnings(given);
  let checked = false;
  function checkSlips(): void {
    if (checked) return;
    checked = true;
    warnOfSlips(findSlips(schemaOf(type), spec), settings);
  }
  return {
    locale: settings.locale,
    checkSlips,
    warn(path, message) {
      checkSlips();
      settings.warn(path, message);
    },
  };
}

function ignore(): void {}

const schemas = new Map<BreakpointType | undefined, Nested>();

/** The keys of a whole spec. With no built-in `type`, `data` belongs to the caller and is not searched. */
function schemaOf(type: BreakpointType | undefined): Nested {
  let schema = schemas.get(type);
  if (!schema) {
    schema = v.object({
      type: text,
      title: optionalText,
      data: v.optional(type ? alsoReads(type.schema, { suggestions: suggestionsSchema }) : v.unknown()),
      // A bare list under `ask` is its options.
      ask: v.optional({ ...askSchema, item: askSchema.entries.options.wrapped.item }),
      suggestions: v.optional(suggestionsSchema),
      ...commonEntries,
    });
    schemas.set(type, schema);
  }
  return schema;
}
