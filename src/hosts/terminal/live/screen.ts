import { widthOf } from "../look.ts";
import type { OutputStream } from "../streams.ts";

/** Hides the cursor and has the terminal mark pastes. */
const ENTER = "\x1b[?25l\x1b[?2004h";
const LEAVE = "\x1b[?2004l\x1b[?25h";
/** A terminal that measures a glyph wider than we do must not wrap it, or the lines to erase are miscounted. */
const NO_WRAP = "\x1b[?7l";
const WRAP = "\x1b[?7h";
/** The alternate screen, which leaves the usual one and its history as they are. */
const COVER = "\x1b[?1049h";
const UNCOVER = "\x1b[?1049l";

export interface Screen {
  /** Sets the terminal's modes, and puts them back. */
  enter(): void;
  leave(): void;
  /** Replaces the lines that were last drawn. */
  draw(lines: readonly string[]): void;
  /** Shows these lines in place of the whole screen, until the next `draw`. */
  cover(lines: readonly string[]): void;
  /** Prints lines for good. What was drawn stays too, since something else has written after it. */
  print(lines: readonly string[]): void;
  /** Replaces what was drawn for good, and leaves. */
  close(lines: readonly string[]): void;
}

/** How many rows these lines fill. After the window narrows, the terminal has refolded them. */
export function heightOf(lines: readonly string[], columns: number | undefined): number {
  return lines.reduce((sum, line) => sum + (columns ? Math.max(Math.ceil(widthOf(line) / columns), 1) : 1), 0);
}

/** The bottom of the terminal, which can be redrawn. The cursor rests on the empty line under it. */
export function screenOn(output: OutputStream): Screen {
  let drawn: readonly string[] = [];
  let covered = false;
  const uncover = (): string => {
    const code = covered ? UNCOVER : "";
    covered = false;
    return code;
  };
  const erase = (): string => {
    const height = heightOf(drawn, output.columns);
    // Erasing down from the top left corner would make tmux file the whole screen in its history.
    return uncover() + (height === 0 ? "" : `\r\x1b[${height}A\x1b[K\x1b[B\x1b[J\x1b[A`);
  };
  const joined = (lines: readonly string[]): string => lines.map((line) => `${line}\r\n`).join("");

  return {
    enter: () => void output.write(ENTER),
    leave: () => void output.write(uncover() + LEAVE),
    draw(lines) {
      output.write(erase() + NO_WRAP + joined(lines) + WRAP);
      drawn = lines;
    },
    cover(lines) {
      // The control is erased first, so that a resize meanwhile cannot leave a piece of it behind.
      const opening = covered ? "" : erase() + COVER;
      output.write(`${opening}\x1b[H${NO_WRAP}${lines.map((line) => `\x1b[K${line}`).join("\r\n")}\x1b[J${WRAP}`);
      [drawn, covered] = [[], true];
    },
    print(lines) {
      output.write(joined(lines));
      drawn = [];
    },
    close: (lines) => void output.write(erase() + joined(lines) + LEAVE),
  };
}
