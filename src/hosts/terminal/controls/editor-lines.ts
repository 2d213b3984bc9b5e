import { graphemes } from "../../../../renderers/graphemes.ts";
import { displayWidth } from "../../../../renderers/width.ts";
import { inline, type Look, wrapped } from "../look.ts";
import { type Editor, textOf } from "./editor.ts";

export interface EditorLines {
  readonly lines: string[];
  /** The line that holds the caret. */
  readonly caret: number;
}

interface Cell {
  readonly text: string;
  readonly width: number;
  readonly isCaret?: boolean;
}

/** The caret is drawn, since the terminal's own cursor has to rest under the control for a resize to be undone. */
export function editorLines({ before, after }: Editor, width: number, look: Look, placeholder = ""): EditorLines {
  if (before === "" && after === "" && placeholder !== "") {
    const caret = caretCell(undefined, look).text;
    const lines = wrapped(placeholder, width - 1).map((line, at) => (at ? " " : caret) + look.paint("dim", line));
    return { lines, caret: 0 };
  }
  const next = cellTexts(after);
  const covered = look.color && next[0] !== "\n" ? next.shift() : undefined;
  const cells = [...cellTexts(before).map(toCell), caretCell(covered, look), ...next.map(toCell)];

  const rows: Cell[][] = [];
  let row: Cell[] = [];
  let used = 0;
  for (const cell of cells) {
    if (cell.text === "\n" || (used + cell.width > width && row.length > 0)) {
      const wordStart = cell.text === "\n" ? 0 : row.findLastIndex(({ text }) => text === " ") + 1;
      const carried = wordStart > 1 && cell.width <= 2 ? row.splice(wordStart) : [];
      rows.push(row);
      row = carried;
      used = carried.reduce((sum, { width }) => sum + width, 0);
      if (cell.text === "\n") continue;
    }
    row.push(cell);
    used += cell.width;
  }
  rows.push(row);
  return {
    lines: rows.map((cells) => cells.map(({ text }) => text).join("")),
    caret: rows.findIndex((cells) => cells.some(({ isCaret }) => isCaret)),
  };
}

/** A CRLF is one grapheme, but its CR is shown, and its LF ends the line. */
function cellTexts(text: string): string[] {
  return [...graphemes(text)].flatMap((each) => (each === "\r\n" ? ["\r", "\n"] : each));
}

function toCell(grapheme: string): Cell {
  const text = grapheme === "\n" ? grapheme : inline(grapheme);
  return { text, width: displayWidth(text) };
}

function caretCell(covered: string | undefined, look: Look): Cell {
  const { text, width } = toCell(covered ?? (look.color ? " " : look.glyphs.caret));
  return { text: look.paint("inverse", text), width, isCaret: true };
}

/** What has been typed, where there is no filter. A single key needs no line, since the row that it has selected shows it. */
export function echoLine(typed: Editor, cursor: number, look: Look): string | undefined {
  return textOf(typed).length > (cursor === -1 ? 0 : 1) ? typedLine(typed, "", look) : undefined;
}

/** What has been typed over a list, on one line, and a count after it where there is room. */
export function typedLine(typed: Editor, count: string, look: Look, placeholder = ""): string {
  const note = look.width >= count.length + 20 ? count : "";
  const { lines, caret } = editorLines(typed, look.width - note.length - 4, look, placeholder);
  return `${look.paint("cyan", look.glyphs.pointer)} ${lines[caret]}${note && `  ${look.paint("dim", note)}`}`;
}
