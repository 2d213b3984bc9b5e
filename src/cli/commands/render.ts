import { readDocument, within } from "../../node/document/document.ts";
import { render } from "../../stops/render.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT } from "../exit.ts";
import { print, tell } from "../output.ts";
import { columns } from "../stdio.ts";

const DEFAULT_WIDTH = 71;

export const command = defineCommand({
  operands: "SPEC",
  about: `Draws a spec (JSON or YAML, from a file or -) on stdout, and asks nothing.
Warnings go to stderr. It is 71 columns wide, unless the terminal is narrower.`,
  flags: DRAWING_FLAGS,
  async run([path], flags) {
    const options = { width: Math.min(columns() || DEFAULT_WIDTH, DEFAULT_WIDTH), ...drawingOf(flags) };
    const document = await readDocument(path);
    // Warnings are printed after drawing succeeds, so that a refused spec prints only its error.
    const warnings: string[] = [];
    const onWarning = (message: string): void => void warnings.push(message);
    await print(await within(document, () => render(document.value, { ...options, onWarning })));
    for (const message of warnings) tell(`warning: ${message}`);
    return EXIT.yes;
  },
});
