import type { Tone } from "./view.ts";

export type Paint = (text: string) => string;
export type Palette = Readonly<Record<Tone | "accent" | "none", Paint>>;

const none: Paint = (text) => text;

function sgr(open: number, close: number): Paint {
  const before = `\x1b[${open}m`;
  const after = `\x1b[${close}m`;
  return (text) => (text === "" ? text : before + text + after);
}

/** The terminal's own basic colours, which its theme keeps readable on a light or a dark background. */
export const COLOR: Palette = {
  good: sgr(32, 39),
  warn: sgr(33, 39),
  bad: sgr(31, 39),
  muted: sgr(2, 22),
  strong: sgr(1, 22),
  accent: sgr(36, 39),
  none,
};

export const NO_COLOR: Palette = { good: none, warn: none, bad: none, muted: none, strong: none, accent: none, none };
