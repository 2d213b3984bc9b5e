import { CST, Lexer, stringify } from "yaml";
import { HoldpointError, messageOf } from "../src/common/error.ts";
import { withLine } from "../src/documents/document.ts";
import { parseDocument } from "../src/documents/parse.ts";
import { el, fill } from "../src/hosts/dom/element.ts";
import { byId } from "./page.ts";

export const source = byId<HTMLTextAreaElement>("source");
const gutter = byId("gutter");
const convert = byId("convert");

const isJson = (): boolean => source.value.trimStart().startsWith("{");

const parse = () => parseDocument({ name: "spec", text: source.value });

/** Passes the editor's spec to `use`. An error about the spec gets its line, as it would from the command. */
export function withSpec<Result>(use: (spec: unknown) => Result): Result {
  const document = parse();
  try {
    return use(document.value);
  } catch (error) {
    throw withLine(document, error);
  }
}

export function showProblems(warnings: readonly string[], error?: unknown): void {
  const faulty = error instanceof HoldpointError ? error.line : undefined;
  // The editor holds no file, so the file name in front of the message is dropped.
  const message = messageOf(error).replace(/^spec(?::\d+)?: /, "");
  source.ariaInvalid = `${error !== undefined}`;
  fill(
    byId("problems"),
    error !== undefined && el("p", "error", faulty ? `Line ${faulty}: ` : "", message),
    warnings.map((warning) => el("p", {}, `Warning: ${warning}`)),
  );
  drawGutter(faulty);
  convert.textContent = `Convert to ${isJson() ? "YAML" : "JSON"}`;
  convert.disabled = error !== undefined;
}

/** The editor's spec as YAML if it is JSON, and otherwise as JSON. */
export function converted(): string {
  const spec = parse().value;
  return isJson() ? stringify(spec) : `${JSON.stringify(spec, null, 2)}\n`;
}

export function commentCount(): number {
  const lexemes = [...new Lexer().lex(source.value)];
  // A text can start with # too, but the lexer puts a marker before it.
  return lexemes.filter((lexeme, index) => lexeme.startsWith("#") && lexemes[index - 1] !== CST.SCALAR).length;
}

export function drawGutter(faulty?: number): void {
  gutter.replaceChildren();
  source.value.split("\n").forEach((text, index) => {
    // The line is copied without escaping its control characters, so that it wraps exactly as the textarea does.
    gutter.appendChild(el("div", { class: index + 1 === faulty && "faulty" })).textContent = text;
  });
}
