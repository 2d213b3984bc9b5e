import type { Locale } from "../locales/locale.ts";

export type Path = readonly (string | number)[];

/** What parsing a spec needs to know. */
export interface Settings {
  readonly locale: Locale;
  /** Reports something that was left out or defaulted. Under `strict` it throws. */
  readonly warn: (path: Path, message: string) => void;
}
