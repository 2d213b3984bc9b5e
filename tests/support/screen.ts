import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";

// The addon reads its tables from the start of a Buffer's memory, so it gets noise if that Buffer is from Node's pool.
const { poolSize } = Buffer;
Buffer.poolSize = 0;
const { UnicodeGraphemesAddon } = await import("@xterm/addon-unicode-graphemes");
Buffer.poolSize = poolSize;

export interface Row {
  readonly text: string;
  /** The column after the last cell that holds something. */
  readonly width: number;
}

/**
 * Terminals measure in two ways. By grapheme, an emoji sequence is one glyph but a spacing vowel sign gets no column.
 * By code point, Thai and Devanagari come out right but a family is four people wide.
 */
export type Measuring = "graphemes" | "code points";

/** What a real terminal emulator shows for a text: an opinion on widths that owes nothing to our own measuring. */
export async function screenOf(text: string, columns = 400, measuring: Measuring = "graphemes"): Promise<Row[]> {
  const terminal = new xterm.Terminal({
    cols: columns,
    rows: 1,
    scrollback: 100_000,
    convertEol: true,
    allowProposedApi: true,
  });
  terminal.loadAddon(measuring === "graphemes" ? new UnicodeGraphemesAddon() : new Unicode11Addon());
  if (measuring === "code points") terminal.unicode.activeVersion = "11";
  await new Promise<void>((resolve) => terminal.write(text, resolve));
  const buffer = terminal.buffer.active;
  const rows = Array.from({ length: buffer.length }, (_, index): Row => {
    const line = buffer.getLine(index);
    let last = columns - 1;
    while (last >= 0 && !line?.getCell(last)?.getChars()) last--;
    return { text: line?.translateToString(true) ?? "", width: last + (line?.getCell(last)?.getWidth() ?? 1) };
  });
  terminal.dispose();
  return rows;
}
