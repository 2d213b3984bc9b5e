import { keyWording } from "../../../locales/replies.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import type { StepExtras } from "../../../replies/keys/state.ts";
import { limitsText } from "../../../stops/questions/text-limits.ts";
import type { TextInput } from "../../../stops/spec/prompt.ts";
import { rowsOf } from "./control.ts";
import { editorOf } from "./editor.ts";
import { editorLines } from "./editor-lines.ts";
import type { Draw } from "./keyed.ts";
import { radio } from "./option-lines.ts";

export function drawText(input: TextInput & StepExtras): Draw {
  const { multiline, secret, declinable } = input;
  return ({ editor, text, onSend, armed, seen }, look) => {
    const words = terminalWording[look.locale];
    const { keys } = words;
    // A secret shows that something is typed, and not how much.
    const shown = secret && text !== "" ? editorOf(look.glyphs.mask.repeat(8)) : editor;
    const preset = seen && input.default && (secret ? keyWording[look.locale].hidden : input.default);
    const placeholder = preset ? `${preset} (${words.default})` : input.optional ? `(${words.optional})` : "";
    const { lines, caret } = editorLines(shown, look.width, look, placeholder);
    if (multiline) lines.push(`${radio(onSend, look)} ${look.paint(onSend ? "bold" : "dim", words.send)}`);
    const sending = multiline && !onSend ? [keys.newline, keys.finish] : [keys.send];
    return {
      rows: rowsOf(lines.map((line) => [line])),
      focus: onSend ? lines.length - 1 : caret,
      hints: armed
        ? [keys.sendNo]
        : [limitsText(input, look.locale), ...sending, declinable && !input.back && keys.decline],
    };
  };
}
