import { keyWording } from "../../../locales/replies.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import type { SelectInput } from "../../../stops/spec/prompt.ts";
import { echoLine, editorLines, typedLine } from "./editor-lines.ts";
import type { Draw } from "./keyed.ts";
import { longestKey, optionLines, radio } from "./option-lines.ts";

export function drawSelect({ options, free, filter }: SelectInput): Draw {
  const keyWidth = longestKey(options);
  return ({ shown, cursor, editor, writing, willSend }, look) => {
    const words = terminalWording[look.locale];
    const { keys } = words;
    const listed = shown.length + (free ? 1 : 0);
    const responds = writing || willSend.is === "free";
    const response = responds ? editorLines(editor, look.width - 6, look) : { lines: [], caret: 0 };
    const at = (row: number): string[] => {
      const option = shown[row] ?? (free && row === shown.length ? { ...free, key: "?" } : undefined);
      if (!option) return [`      ${response.lines[row - listed]}`];
      const unkeyed = filter && row < shown.length ? { ...option, key: undefined } : option;
      return optionLines(radio(row === cursor, look), unkeyed, row === cursor, look, filter ? 0 : keyWidth);
    };
    const count = words.shown(shown.length, options.length);
    const typed = filter ? typedLine(editor, count, look, keys.filter) : echoLine(editor, cursor, look);
    return {
      status: responds ? undefined : typed,
      rows: { count: listed + response.lines.length, at },
      focus: responds ? listed + response.caret : Math.max(cursor, 0),
      caution: responds && !writing ? keyWording[look.locale].asFree : undefined,
      hints: responds
        ? [keys.sendFree, keys.back]
        : [`${look.glyphs.upDown} ${keys.move}`, !filter && keys.pick, keys.choose],
    };
  };
}
