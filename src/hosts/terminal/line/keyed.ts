import { graphemes } from "../../../../renderers/graphemes.ts";
import { displayWidth } from "../../../../renderers/width.ts";
import type { Locale } from "../../../common/locale.ts";
import { keyWording } from "../../../locales/replies.ts";
import { settlingFrom, tooEarly } from "../../../replies/keys/settling.ts";
import type { StepExtras, StepReply } from "../../../replies/keys/state.ts";
import { edit, editorOf } from "../controls/editor.ts";
import type { Key } from "../key-names.ts";
import { type Keyboard, leaving } from "../keyboard.ts";
import { inline } from "../look.ts";
import type { OutputStream } from "../streams.ts";

const ERASERS = new Set(["backspace", "deleteWord", "deleteToStart"]);

/**
 * Returns a function that reads one line of a prompt from a keyboard, echoed with no escape codes. The terminal's own
 * line editing would show a secret, split a paste into several answers, and turn Ctrl-C into the end of the embedding
 * program. `repeat` prints the question again.
 */
export function keyedLines(
  keyboard: Keyboard,
  output: OutputStream,
  locale: Locale,
  repeat: () => void,
): (secret: boolean, step?: StepExtras) => Promise<string | StepReply> {
  const shown = (text: string): string => [...graphemes(text)].map((it) => (it === "\n" ? it : inline(it))).join("");
  let settling = settlingFrom(performance.now());

  return async (secret, step = {}) => {
    const echo = (text: string): unknown => secret || output.write(text);
    let editor = editorOf(step.draft);
    echo(shown(editor.before));
    // What was typed stays. Without it, the Enter that follows an early "n" would take a default of yes.
    const promptAgain = (): unknown => output.write(`> ${secret ? "" : shown(editor.before)}`);
    for (;;) {
      for (const key of await keyboard.next()) {
        const left = leaving(key) ?? leavingStep(key, step, editor.before);
        const later = key.name === "enter" && tooEarly(settling, performance.now());
        if (later) {
          settling = later;
          output.write(`\n! ${keyWording[locale].tooEarly}\n`);
          promptAgain();
        } else if (left || key.name === "enter") {
          output.write("\n");
          return left ?? editor.before;
        } else if (key.name === "resumed") {
          repeat();
          settling = settlingFrom(performance.now());
          promptAgain();
        } else if (key.text !== undefined || ERASERS.has(key.name)) {
          const was = editor.before;
          editor = edit(editor, key);
          if (key.text !== undefined) echo(shown(editor.before.slice(was.length)));
          else echo("\b \b".repeat(displayWidth(shown(was.slice(editor.before.length)))));
        }
      }
    }
  };
}

function leavingStep({ name }: Key, { back, editor }: StepExtras, typed: string): StepReply | undefined {
  if (name === "escape" && back) return { defer: true, back, typed };
  return name === "editor" && editor ? { defer: true, editor, typed } : undefined;
}
