import { ASCII, UNICODE } from "./glyphs.ts";
import { renderGrid } from "./grid/index.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { COLOR, NO_COLOR } from "./paint.ts";
import type { View } from "./view.ts";

export type Format = "box" | "plain" | "markdown" | "html";

export interface RenderViewOptions {
  /** Columns, for `box` and `plain`. 71 if not given, or 0 as some terminals report. Below 20, `box` draws `plain`. */
  readonly width?: number | undefined;
  /** `box` if not given. */
  readonly format?: Format | undefined;
  /** Swaps our own glyphs for ASCII. The user's text stays as it is. */
  readonly ascii?: boolean | undefined;
  /** Adds terminal colour to `box` and `plain`. The visible text is the same. */
  readonly color?: boolean | undefined;
}

const DEFAULT_WIDTH = 71;
const NARROWEST_BOX = 20;
/** Room for indentation and a wide character. */
const NARROWEST_PLAIN = 8;

/** Draws a view as text, with no line break at the end. */
export function renderView(view: View, { width = 0, format = "box", ascii, color }: RenderViewOptions = {}): string {
  const glyphs = ascii ? ASCII : UNICODE;
  if (format === "markdown") return renderMarkdown(view, glyphs);
  if (format === "html") return renderHtml(view, glyphs);
  const columns = width >= 1 && Number.isFinite(width) ? Math.max(NARROWEST_PLAIN, Math.floor(width)) : DEFAULT_WIDTH;
  const framed = format === "box" && columns >= NARROWEST_BOX;
  return renderGrid(view, columns, { glyphs, palette: color ? COLOR : NO_COLOR, framed });
}
