import { isNode, LineCounter, parseDocument, stringify } from "yaml";
import { HoldpointError, messageOf } from "../src/error.ts";
import { el, fill } from "../src/hosts/dom/element.ts";
import { byId } from "./page.ts";

export const source = byId<HTMLTextAreaElement>("source");
const gutter = byId("gutter");
const convert = byId("convert");

const isJson = (): boolean => source.value.trimStart().startsWith("{");

/** JSON is YAML, so one parser reads both and knows where each value stands. */
function parse(): { document: ReturnType<typeof parseDocument>; lineAt(offset: number): number } {
  const lineCounter = new LineCounter();
  const document = parseDocument(source.value, { lineCounter, prettyErrors: false });
  return { document, lineAt: (offset) => lineCounter.linePos(offset).line };
}

export function readSpec(): unknown {
  const { document, lineAt } = parse();
  const [error] = document.errors;
  if (error) throw new HoldpointError("invalid", error.message, { line: lineAt(error.pos[0]) });
  return document.toJS();
}

/** The line of the faulty value or, where that is missing, of what should hold it. */
function lineOf(error: unknown): number | undefined {
  if (!(error instanceof HoldpointError)) return undefined;
  const { document, lineAt } = parse();
  for (let path = error.path ?? []; path.length > 0; path = path.slice(0, -1)) {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
  }
  return error.line;
}

export function showProblems(warnings: readonly string[], error?: unknown): void {
  const faulty = lineOf(error);
  source.ariaInvalid = `${error !== undefined}`;
  fill(
    byId("problems"),
    error !== undefined && el("p", "error", faulty ? `Line ${faulty}: ` : "", messageOf(error)),
    warnings.map((warning) => el("p", {}, `Warning: ${warning}`)),
  );
  drawGutter(faulty);
  convert.textContent = `Convert to ${isJson() ? "YAML" : "JSON"}`;
  convert.disabled = error !== undefined;
}

export function convertSource(): void {
  const spec = readSpec();
  source.value = isJson() ? stringify(spec) : `${JSON.stringify(spec, null, 2)}\n`;
}

export function drawGutter(faulty?: number): void {
  gutter.replaceChildren();
  source.value.split("\n").forEach((text, index) => {
    // Not cleaned: it must wrap just as the textarea does.
    gutter.appendChild(el("div", { class: index + 1 === faulty && "faulty" })).textContent = text;
  });
}
