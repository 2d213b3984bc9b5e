import { graphemes } from "../../../../renderers/graphemes.ts";
import type { Key } from "../key-names.ts";

/** Text, cut at the caret. */
export interface Editor {
  readonly before: string;
  readonly after: string;
}

export function editorOf(text = ""): Editor {
  return { before: text, after: "" };
}

export function textOf({ before, after }: Editor): string {
  return before + after;
}

/** A copied line often brings its line break along, which a one-line answer does not want. */
export function edit(editor: Editor, key: Key, multiline = false): Editor {
  const { before, after } = editor;
  if (key.text !== undefined) return { before: before + (multiline ? key.text : chomp(key.text)), after };
  const text = textOf(editor);
  const caret = before.length;
  const start = lineStart(text, caret);
  const end = lineEnd(text, caret);
  const moveTo = (at: number): Editor => ({ before: text.slice(0, at), after: text.slice(at) });
  const cut = (from: number, to: number): Editor => ({ before: text.slice(0, from), after: text.slice(to) });
  const left = (): number => caret - ([...graphemes(text.slice(start, caret))].at(-1)?.length ?? Math.min(caret, 1));
  const right = (): number => caret + (graphemes(text.slice(caret, end)).next().value?.length ?? 1);
  const sameColumn = (from: number): number => {
    const column = [...graphemes(text.slice(start, caret))].length;
    return from + [...graphemes(text.slice(from, lineEnd(text, from)))].slice(0, column).join("").length;
  };

  switch (key.name) {
    case "left":
      return moveTo(left());
    case "right":
      return moveTo(right());
    case "wordLeft":
      return moveTo(wordStart(before));
    case "wordRight":
      return moveTo(caret + (/^\s*\S*/.exec(after)?.[0].length ?? 0));
    case "home":
    case "all":
      return moveTo(start);
    case "end":
      return moveTo(end);
    case "up":
      return start === 0 ? editor : moveTo(sameColumn(lineStart(text, start - 1)));
    case "down":
      return end === text.length ? editor : moveTo(sameColumn(end + 1));
    case "backspace":
      return cut(left(), caret);
    case "delete":
      return cut(caret, right());
    case "deleteWord":
      return cut(wordStart(before), caret);
    case "deleteToStart":
      return cut(start, caret);
    case "deleteToEnd":
      return cut(caret, end);
    default:
      return editor;
  }
}

function chomp(text: string): string {
  return text.endsWith("\n") ? text.slice(0, -1) : text;
}

function lineStart(text: string, at: number): number {
  return text.slice(0, at).lastIndexOf("\n") + 1;
}

function lineEnd(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end === -1 ? text.length : end;
}

function wordStart(before: string): number {
  let at = before.trimEnd().length;
  while (at > 0 && /\S/.test(before.charAt(at - 1))) at--;
  return at;
}
