import { graphemes } from "../../../../renderers/graphemes.ts";
import { displayWidth } from "../../../../renderers/width.ts";
import type { Reply } from "../../../stops/spec/prompt.ts";
import { edit, editorOf } from "../controls/editor.ts";
import { leaving, type NextKeys } from "../keyboard.ts";
import { inline } from "../look.ts";
import type { OutputStream } from "../streams.ts";

const ERASERS = new Set(["backspace", "deleteWord", "deleteToStart"]);

/**
 * One line from a keyboard, echoed with no escape codes. The terminal's own line editing would show a secret,
 * split a paste into several answers, and turn Ctrl-C into the end of the embedding program.
 */
export async function keyedLine(next: NextKeys, output: OutputStream, secret: boolean): Promise<string | Reply> {
  const echo = (text: string): unknown => secret || output.write(text);
  const shown = (text: string): string => [...graphemes(text)].map((it) => (it === "\n" ? it : inline(it))).join("");
  let editor = editorOf();
  for (;;) {
    for (const key of await next()) {
      const left = leaving(key);
      if (left || key.name === "enter") {
        output.write("\n");
        return left ?? editor.before;
      }
      if (key.text === undefined && !ERASERS.has(key.name)) continue;
      const was = editor.before;
      editor = edit(editor, key);
      if (key.text !== undefined) echo(shown(editor.before.slice(was.length)));
      else echo("\b \b".repeat(displayWidth(shown(was.slice(editor.before.length)))));
    }
  }
}
