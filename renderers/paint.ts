import type { Tone } from "./view.ts";

export type Paint = (text: string) => string;

/** The paint for each use. It is the same for all of them where there is no colour. */
export type Palette = (use?: Tone | "accent") => Paint;

const none: Paint = (text) => text;

function sgr(open: number, close: number): Paint {
  const before = `\x1b[${open}m`;
  const after = `\x1b[${close}m`;
  return (text) => (text === "" ? text : before + text + after);
}

/** The terminal's own basic colours, which its theme keeps readable on a light or a dark background. */
const PAINTS = {
  good: sgr(32, 39),
  warn: sgr(33, 39),
  bad: sgr(31, 39),
  muted: sgr(2, 22),
  strong: sgr(1, 22),
  accent: sgr(36, 39),
};

export const COLOR: Palette = (use) => (use ? PAINTS[use] : none);
export const NO_COLOR: Palette = () => none;
