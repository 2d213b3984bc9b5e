import { widthOf } from "../look.ts";
import type { OutputStream } from "../streams.ts";

/** Hides the cursor and has the terminal mark pastes. */
const ENTER = "\x1b[?25l\x1b[?2004h";
const LEAVE = "\x1b[?2004l\x1b[?25h";
/** A terminal that measures a glyph wider than we do must not wrap it, or the lines to erase are miscounted. */
const NO_WRAP = "\x1b[?7l";
const WRAP = "\x1b[?7h";

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

export interface Screen {
  /** Replaces the lines that were last drawn. */
  draw(lines: readonly string[]): void;
  /** Replaces them for good, and gives the terminal back as it was. */
  close(lines: readonly string[]): void;
}

/** The bottom of the terminal, which can be redrawn. The cursor rests on the empty line under it. */
export function openScreen(output: OutputStream, onResize: () => void): Screen {
  let drawn: readonly string[] = [];
  const erase = (): string => {
    // After the window narrows, the terminal has refolded what was drawn.
    const columns = output.columns || Number.POSITIVE_INFINITY;
    const height = drawn.reduce((sum, line) => sum + Math.max(Math.ceil(widthOf(line) / columns), 1), 0);
    // Erasing down from the top left corner would make tmux file the whole screen in its history.
    return height === 0 ? "" : `\r\x1b[${height}A\x1b[K\x1b[B\x1b[J\x1b[A`;
  };
  const joined = (lines: readonly string[]): string => lines.map((line) => `${line}\r\n`).join("");

  const restore = (): void => void output.write(LEAVE);
  const onSignal = (signal: NodeJS.Signals): void => {
    restore();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  process.on("exit", restore);
  for (const signal of SIGNALS) process.prependOnceListener(signal, onSignal);
  output.on("resize", onResize);
  output.write(ENTER);

  return {
    draw(lines) {
      output.write(erase() + NO_WRAP + joined(lines) + WRAP);
      drawn = lines;
    },
    close(lines) {
      output.off("resize", onResize);
      for (const signal of SIGNALS) process.off(signal, onSignal);
      process.off("exit", restore);
      output.write(erase() + joined(lines) + LEAVE);
    },
  };
}
