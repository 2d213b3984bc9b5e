import { clean } from "./clean.ts";
import type { Code, Diff, DiffLine } from "./view.ts";

/** Starts the markers of a diff, or the arrow that marks a wrapped line. */
const MARKER = /^\s*[-+\u2010-\u2015\u2212\uff0b\uff0d→]/;

export const SIGNS = { added: "+ ", removed: "- ", none: "  " } as const;

/** The lines of a code block or a diff, safe to show in any format. A line break in a diff's line starts another. */
export function codeLines(block: Code | Diff): DiffLine[] {
  const lines = block.block === "diff" ? block.lines : [{ text: block.text.replace(/\n$/, "") }];
  return lines.flatMap(({ change, text }: DiffLine) =>
    text.split("\n").map((line) => {
      // Elsewhere a colour code is dropped. Here it is part of what would run or be written, so it is shown.
      const shown = clean(line.replaceAll("\x1b", "\\x1B"));
      const passesForChange = block.block === "diff" && !change && MARKER.test(shown);
      return { change, text: passesForChange ? shown.replace(/^\s*/, "$&\\") : shown };
    }),
  );
}
