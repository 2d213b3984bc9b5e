import { displayWidth } from "../../../../renderers/width.ts";
import { menuWording } from "../../../locales/menu.ts";
import type { Option } from "../../../stops/spec/prompt.ts";
import { hang, inline, type Look, widthOf, wrapped } from "../look.ts";

type Shown = Pick<Option, "label" | "description" | "recommended"> & { readonly key?: string | undefined };

/** An option after its painted marker. The description shares the label's line only if all of it fits there. */
export function optionLines(marker: string, option: Shown, focused: boolean, look: Look, keyWidth = 0): string[] {
  const { paint, glyphs } = look;
  const key = option.key === undefined ? "" : `[${inline(option.key)}] `.padEnd(keyWidth + 3);
  const lead = `${marker} ${paint(focused ? "cyan" : "dim", key)}`;
  const width = look.width - widthOf(lead);
  const lines = wrapped(option.label, width).map((line) => (focused ? paint("bold", line) : line));
  const add = (text: string, color: "green" | "dim", joint: string): void => {
    const more = wrapped(text, width);
    const joined = `${lines.at(-1)} ${paint(color, joint + more[0])}`;
    if (more.length === 1 && widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else for (const line of more) lines.push(paint(color, line));
  };
  if (option.recommended) add(`(${menuWording[look.locale].recommended})`, "green", "");
  if (option.description) add(option.description, "dim", `${glyphs.dash} `);
  return hang(lead, lines);
}

export function radio(on: boolean, { paint, glyphs }: Look): string {
  return on ? paint("green", glyphs.on) : paint("dim", glyphs.off);
}

export function longestKey(options: readonly Option[]): number {
  return options.reduce((longest, { key }) => Math.max(longest, displayWidth(key)), 0);
}
