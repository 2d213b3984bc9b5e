import { didYouMean } from "../../common/checked.ts";
import type { Locale } from "../../common/locale.ts";
import type { Path } from "../../common/messages.ts";
import type { Slip } from "../../common/slips.ts";

/** Whether a pattern matches anywhere in a text. Undefined if it would take too long to tell. */
export type Matcher = (pattern: string, text: string) => boolean | undefined;

/** What parsing a spec needs to know. */
export interface Settings {
  readonly locale: Locale;
  /** Reports something that was left out, defaulted or misspelt. Under `strict` it throws. */
  readonly warn: (path: Path, message: string) => void;
  /** No warning would reach anyone, so a search that can only warn may be left out. */
  readonly unheard?: boolean | undefined;
  /** Checks a default against its pattern. */
  readonly matches?: Matcher | undefined;
}

const MOST_WARNINGS = 12;

/** The same settings, but after 12 warnings there is one note that more exist, and then silence. */
export function limitWarnings(settings: Settings): Settings {
  const { locale, matches, warn } = settings;
  let count = 0;
  return {
    locale,
    matches,
    warn(path, message) {
      count++;
      if (count <= MOST_WARNINGS) warn(path, message);
      else if (count === MOST_WARNINGS + 1) warn([], "There are more warnings. Fix these to see them.");
    },
  };
}

export function warnOfSlips(slips: readonly Slip[], { warn }: Settings): void {
  for (const { parent, written, meant } of slips) {
    warn([...parent, written], `is not a known field.${didYouMean(meant)}`);
  }
}
