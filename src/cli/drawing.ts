import { MAX_WIDTH } from "../common/limits.ts";
import { LOCALES, type Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import { suggestion } from "./arguments.ts";
import type { Values } from "./command.ts";
import { usage } from "./exit.ts";

const FORMATS = ["box", "plain", "markdown", "html"] as const;

/** The flags of every command that draws. */
export const DRAWING_FLAGS = {
  width: { value: "N", help: "Columns to fill, up to 1000. Below 20, it is plain." },
  format: { value: "NAME", help: "box (the default), plain, markdown or html." },
  ascii: { help: "Draw borders and marks in ASCII." },
  locale: { value: "NAME", help: "en (the default) or fr." },
  strict: { help: "Make each warning an error." },
} as const;

/** The drawing options from the flags. A flag that was not given has no key, so this can be spread over defaults. */
export interface Drawing {
  readonly width?: number;
  readonly format?: (typeof FORMATS)[number];
  readonly ascii?: boolean;
  readonly locale?: Locale;
  readonly strict?: boolean;
}

export function drawingOf({ width, format, ascii, locale, strict }: Values<typeof DRAWING_FLAGS>): Drawing {
  return {
    ...(width && { width: widthOf(width) }),
    ...(format && { format: oneOf("--format", format, FORMATS) }),
    ...(locale && { locale: oneOf("--locale", locale, LOCALES) }),
    ...(ascii && { ascii }),
    ...(strict && { strict }),
  };
}

function widthOf(text: string): number {
  const width = /^\d+$/.test(text) ? Number(text) : 0;
  if (width < 1 || width > MAX_WIDTH)
    throw usage(`--width must be a whole number from 1 to ${MAX_WIDTH}, not ${quote(text)}.`);
  return width;
}

/** Matches a flag's value to one of the allowed names, ignoring letter case. */
export function oneOf<Name extends string>(flag: string, text: string, names: readonly Name[]): Name {
  const name = names.find((each) => each.toLowerCase() === text.toLowerCase());
  if (name === undefined)
    throw usage(`${flag} must be one of ${names.join(", ")}, not ${quote(text)}.${suggestion(text, names)}`);
  return name;
}
