import { terminalWording } from "../../../locales/terminal.ts";
import { wayWording } from "../../../locales/ways.ts";
import type { KeyedInput } from "../../../replies/keys/state.ts";
import type { Draw } from "./keyed.ts";
import { optionLines, radio } from "./option-lines.ts";

/** Adds what a tool call's steps have to a control: a row for each other way to answer, and the keys that leave. */
export function drawWays({ ways = [], back, editor }: KeyedInput, draw: Draw): Draw {
  return (state, look) => {
    const { keys } = terminalWording[look.locale];
    const { labels, names } = wayWording[look.locale];
    const { rows, focus, hints, ...picture } = draw(state, look);
    const at = (row: number): readonly string[] => {
      const way = ways[row - rows.count];
      const on = row - rows.count === state.way;
      return way ? optionLines(radio(on, look), { key: names[way][0], label: labels[way] }, on, look) : rows.at(row);
    };
    return {
      ...picture,
      rows: { count: rows.count + ways.length, at },
      focus: state.way === -1 ? focus : rows.count + state.way,
      hints: [
        ...hints,
        ways.length > 0 && `${look.glyphs.upDown} ${keys.ways}`,
        editor && keys.editor,
        back && keys.back,
      ],
    };
  };
}
