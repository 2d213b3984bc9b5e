import { runsOf } from "./spaces.ts";

/** The characters that the renderer itself draws with. Terminals agree that each is one column wide. */
export interface Glyphs {
  readonly arrow: string;
  readonly dash: string;
  readonly bullet: string;
  readonly full: string;
  readonly empty: string;
  readonly horizontal: (count: number) => string;
  readonly vertical: string;
  readonly top: Border;
  readonly rule: Border;
  readonly bottom: Border;
}

export interface Border {
  readonly start: string;
  readonly end: string;
  /** The whole border, with `count` columns between its ends. */
  readonly across: (count: number) => string;
}

/* @__NO_SIDE_EFFECTS__ */
function border(start: string, line: string, end: string): Border {
  return { start, end, across: runsOf(line, start, end) };
}

export const UNICODE: Glyphs = {
  arrow: "→",
  dash: "—",
  bullet: "•",
  full: "█",
  empty: "░",
  horizontal: /* @__PURE__ */ runsOf("─"),
  vertical: "│",
  top: border("┌", "─", "┐"),
  rule: border("├", "─", "┤"),
  bottom: border("└", "─", "┘"),
};

export const ASCII: Glyphs = {
  arrow: "->",
  dash: "--",
  bullet: "-",
  full: "#",
  empty: ".",
  horizontal: /* @__PURE__ */ runsOf("-"),
  vertical: "|",
  top: border("+", "-", "+"),
  rule: border("+", "-", "+"),
  bottom: border("+", "-", "+"),
};

export const FLAG = "[!]";

const CELLS = 10;

export function bar(ratio: number, glyphs: Glyphs): string {
  const full = Math.round(clamp(ratio) * CELLS);
  return glyphs.full.repeat(full) + glyphs.empty.repeat(CELLS - full);
}

export function clamp(ratio: number): number {
  return ratio > 0 ? Math.min(ratio, 1) : 0;
}
