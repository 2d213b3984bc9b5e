import type * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import type { Words } from "../../locales/breakpoints.ts";
import type { WrittenOption } from "../spec/menu.ts";
import type { Settings } from "../spec/settings.ts";
import type { MapReader } from "./map-reader.ts";

/** The question and options to use when the spec gives none. */
export interface Defaults {
  readonly question: string;
  readonly options: readonly WrittenOption[];
}

export interface BreakpointType {
  readonly icon: string;
  readonly interactive: boolean;
  /**
   * The documented shape of `data`. Any other is drawn too, with a warning. Declare any other key that
   * `describe` reads with `alsoReads`.
   */
  readonly schema: v.GenericSchema;
  /** The sections of the box. Whatever they do not take from `data` is shown after them. */
  readonly describe: (data: MapReader, settings: Settings) => Block[][];
  /** The type's own default options, in place of Validate, Modify and Cancel. */
  readonly defaults?: (data: JsonObject, words: Words, locale: Locale) => Defaults | undefined;
  /** A second menu, which the Modify option leads to. */
  readonly modify?: (words: Words) => Defaults;
}
