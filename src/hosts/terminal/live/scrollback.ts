import type { OutputStream } from "../streams.ts";
import { heightOf } from "./screen.ts";

/** Keeps count of the lines above a control, to know how many have scrolled off the top of the screen. */
export interface Scrollback {
  /** How many rows are out of sight with a control of `control` lines, when `room` lines fit. */
  hidden(control: number, room: number): number;
  /** Notes that a control was drawn. One that shrinks later does not bring back what it pushed away. */
  drew(control: number): void;
}

export function scrollbackOf(printed: readonly string[], output: OutputStream): Scrollback {
  let tallest = 0;
  // Measuring a long box on every key would be slow, so it is done once for each width.
  let measured: { columns: number | undefined; height: number } | undefined;
  return {
    hidden(control, room) {
      const { columns } = output;
      if (!measured || measured.columns !== columns) measured = { columns, height: heightOf(printed, columns) };
      return Math.max(measured.height + Math.max(control, tallest) - room, 0);
    },
    drew(control) {
      tallest = Math.max(tallest, control);
    },
  };
}
