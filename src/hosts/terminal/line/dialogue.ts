import type { Locale } from "../../../common/locale.ts";
import type { StepExtras, StepReply } from "../../../replies/keys/state.ts";
import type { Keyboard } from "../keyboard.ts";
import { inline, unwrapped } from "../look.ts";
import type { InputStream, OutputStream } from "../streams.ts";
import { keyedLines } from "./keyed.ts";
import { pipedLine } from "./pipe.ts";

/** A conversation in whole lines. */
export interface Dialogue {
  readonly locale: Locale;
  /** Whether a person is typing, and so can be taken through steps. */
  readonly keyboard: boolean;
  /** Cleans text and prints it. */
  say(text: string): void;
  /** The next line, or the reply that ends the prompt without one. */
  read(secret?: boolean, step?: StepExtras): Promise<string | StepReply>;
  /** Whether a pipe has come to its proper end: not an abort, a fault or Ctrl-D. */
  exhausted(): boolean;
}

/** Reads from the keyboard if there is one, else from the stream. `repeat` prints the question again, after Ctrl-Z. */
export function openDialogue(
  input: InputStream,
  output: OutputStream,
  signal: AbortSignal,
  locale: Locale,
  keyboard: Keyboard | undefined,
  repeat: () => void,
): Dialogue {
  const keyedLine = keyboard && keyedLines(keyboard, output, locale, repeat);
  return {
    locale,
    keyboard: keyboard !== undefined,
    say: (text) => void output.write(`${unwrapped(text).join("\n  ")}\n`),
    exhausted: () => !keyboard && !signal.aborted && input.readableEnded,
    async read(secret = false, step = {}) {
      output.write("> ");
      if (keyedLine) return keyedLine(secret, step);
      const line = await pipedLine(input, signal);
      // Nothing else echoes a piped line, and a log should show what was answered.
      output.write(`${secret ? "" : inline(line ?? "")}\n`);
      return line ?? { defer: true };
    },
  };
}
