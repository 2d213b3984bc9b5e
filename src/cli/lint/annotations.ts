import { lineFinder } from "../../documents/source.ts";

export interface Annotation {
  readonly file: string;
  readonly line: number;
  /** In upper case. It may not be a real tier: it can be a typo, or another tool's `checkpoint:` comment. */
  readonly tier: string;
  readonly id: string;
}

const ANNOTATION = /<!--+\s*checkpoint\s*:\s*([a-z]+)(?=\s|-->)\s*([^\s<>—–]*)(?=(.?))/gi;

/** `[id]`, `{id}`, `$ID`, `...` and the word "id" stand for an id in a template. */
const PLACEHOLDER = /[[{$%*…]|\.\.\.|^id$/i;

/** Finds every annotation in a text, whether on a line of their own, inside one, or in a code fence. */
export function annotationsIn(file: string, text: string): Annotation[] {
  const lineAt = lineFinder(text);
  const annotations: Annotation[] = [];
  for (const { 1: word = "", 2: written = "", 3: next, index } of text.matchAll(ANNOTATION)) {
    const id = (next === ">" ? written.replace(/(?<!-)--+$/, "") : written).replace(/^[`"']|[`"']?[.,:;]?$/g, "");
    const tier = word.toUpperCase();
    if (tier === "TIER" || PLACEHOLDER.test(written) || PLACEHOLDER.test(id)) continue;
    // `<id>` is a placeholder too, and prose may quote the bare form in backticks.
    if (id === "" && (next === "<" || text[index - 1] === "`")) continue;
    annotations.push({ file, line: lineAt(index), tier, id });
  }
  return annotations;
}
