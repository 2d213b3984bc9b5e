import { terminalWording } from "../../../locales/terminal.ts";
import { rangeText } from "../../../stops/questions/common.ts";
import type { MultiselectInput } from "../../../stops/spec/prompt.ts";
import { echoLine, typedLine } from "./editor-lines.ts";
import type { Draw } from "./keyed.ts";
import { longestKey, optionLines } from "./option-lines.ts";

export function drawMultiselect({ options, min, max, filter }: MultiselectInput): Draw {
  const keyWidth = longestKey(options);
  return ({ shown, cursor, editor, ticked }, look) => {
    const { paint, glyphs, locale } = look;
    const words = terminalWording[locale];
    const { keys } = words;
    const at = (row: number): string[] => {
      const option = shown[row];
      if (!option) return [];
      const box = ticked.has(option.value) ? paint("green", glyphs.ticked) : paint("dim", glyphs.unticked);
      const marker = `${row === cursor ? paint("cyan", glyphs.pointer) : " "} ${box}`;
      return optionLines(marker, filter ? { ...option, key: undefined } : option, row === cursor, look, keyWidth);
    };
    const typed = echoLine(editor, cursor, look);
    const range = rangeText(min || undefined, max < options.length ? max : undefined, locale);
    return {
      status: filter ? typedLine(editor, words.shown(shown.length, options.length), look, keys.filter) : typed,
      rows: { count: shown.length, at },
      focus: Math.max(cursor, 0),
      hints: [
        words.ticked(ticked.size) + (range ? ` (${range})` : ""),
        `${glyphs.upDown} ${keys.move}`,
        cursor !== -1 && keys.tick,
        shown.length <= max && keys.all,
        keys.send,
      ],
    };
  };
}
