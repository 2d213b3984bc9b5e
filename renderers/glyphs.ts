import { runsOf } from "./spaces.ts";

/** Every character that is ours and not the user's. Terminals agree that each is one column wide. */
export interface Glyphs {
  readonly arrow: string;
  readonly dash: string;
  readonly bullet: string;
  readonly full: string;
  readonly empty: string;
  readonly horizontal: (count: number) => string;
  readonly vertical: string;
  /** The left and right ends of each kind of border. */
  readonly top: readonly [string, string];
  readonly rule: readonly [string, string];
  readonly bottom: readonly [string, string];
}

export const UNICODE: Glyphs = {
  arrow: "→",
  dash: "—",
  bullet: "•",
  full: "█",
  empty: "░",
  horizontal: /* @__PURE__ */ runsOf("─"),
  vertical: "│",
  top: ["┌", "┐"],
  rule: ["├", "┤"],
  bottom: ["└", "┘"],
};

export const ASCII: Glyphs = {
  arrow: "->",
  dash: "--",
  bullet: "-",
  full: "#",
  empty: ".",
  horizontal: /* @__PURE__ */ runsOf("-"),
  vertical: "|",
  top: ["+", "+"],
  rule: ["+", "+"],
  bottom: ["+", "+"],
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
