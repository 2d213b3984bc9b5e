import { clean } from "../../../renderers/clean.ts";
import { forges } from "../../../renderers/defuse.ts";
import { displayWidth } from "../../../renderers/width.ts";
import { wrap } from "../../../renderers/wrap.ts";
import type { Locale } from "../../common/locale.ts";
import { ASCII, type Glyphs, UNICODE } from "./glyphs.ts";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  inverse: [7, 27],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Color = keyof typeof CODES;

/** All that drawing a control depends on. */
export interface Look {
  /** The columns to the right of the rail. */
  readonly width: number;
  readonly locale: Locale;
  readonly glyphs: Glyphs;
  readonly color: boolean;
  paint(color: Color, text: string): string;
}

/** The rail's three columns, and one for the backslash that `wrapped` may add. */
const MARGIN = 4;

export function lookOf(columns: number, locale: Locale, ascii: boolean, color: boolean): Look {
  return {
    width: Math.max(columns - MARGIN, 2),
    locale,
    glyphs: ascii ? ASCII : UNICODE,
    color,
    paint: (name, text) => (color && text ? `\x1b[${CODES[name][0]}m${text}\x1b[${CODES[name][1]}m` : text),
  };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the codes that `paint` writes
const PAINT = /\x1b\[\d+m/g;
const MARKER = /^(?:[●○■□›>]|\([* ]\)|\[ \])(?: |$)/;

/** The width of a line that may be painted. */
export function widthOf(line: string): number {
  return displayWidth(line.replace(PAINT, ""));
}

/** The user's text, made safe, on one line. */
export function inline(text: string): string {
  return clean(text).replaceAll("\n", "\\n");
}

/** The user's text, made safe, with its own line breaks only. */
export function unwrapped(text: string): string[] {
  return clean(text).trimEnd().split("\n").map(defused);
}

/** The user's text, made safe, in lines of at most `width` columns. */
export function wrapped(text: string, width: number): string[] {
  return wrap(clean(text).trimEnd(), Math.max(width, 2)).map(defused);
}

/** A first line follows a marker of ours. A later one that begins like an option could pass for one. */
function defused(line: string, at: number): string {
  const start = line.trimStart();
  return at > 0 && (forges(start) || MARKER.test(start)) ? line.replace(/^ */, "$&\\") : line;
}

/** Puts `lead` before the first line, and `under` before the others. */
export function hang(lead: string, lines: readonly string[], under = " ".repeat(widthOf(lead))): string[] {
  return lines.map((line, at) => (at === 0 ? lead : under) + line);
}
