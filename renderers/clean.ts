import { undisguised } from "./disguises.ts";
import { spaces } from "./spaces.ts";
import { displayWidth } from "./width.ts";

const TAB_STOP = 4;

/**
 * Makes a text safe to show. Colour codes are dropped, tabs become spaces, and any other control or invisible character
 * becomes a visible escape. `\n` is the only control character left.
 */
export function clean(text: string): string {
  const shown = undisguised(text);
  return shown.includes("\t") ? shown.split("\n").map(expandTabs).join("\n") : shown;
}

function expandTabs(line: string): string {
  return line
    .split("\t")
    .map((piece, index, pieces) =>
      index === pieces.length - 1 ? piece : piece + spaces(TAB_STOP - (displayWidth(piece) % TAB_STOP)),
    )
    .join("");
}
