import { Composer, type CST, isScalar, Lexer, type ParsedNode, Parser } from "yaml";
import { MAX_BYTES } from "../common/limits.ts";
import { printable } from "../common/messages.ts";
import { type Source, tooLarge } from "./source.ts";

export interface ParsedYaml {
  /** As much as the parser could read. */
  readonly contents: ParsedNode | null;
  /** The first thing that is wrong with the text. */
  readonly error?: {
    readonly offset: number;
    readonly cause: string;
    readonly isTooDeep?: boolean;
    /** If the error is a second document, the offset of its content. */
    readonly secondDocument?: number | undefined;
    /** Whether it is the first of very many errors. */
    readonly isOneOfMany?: boolean;
  };
  /** If the text was so broken that reading it was given up, the offset of the part that was not read. */
  readonly unread?: number;
}

/** Far more errors than cutting a valid text short can cause, which is a few for each level of nesting. */
const MANY_ERRORS = 1000;
const FIRST_SAMPLE = 8192;

type Options = ConstructorParameters<typeof Composer>[0];

/** The library's own check for repeated keys takes quadratic time, so `yamlTree` does it instead. */
const OPTIONS: Options = { schema: "core", resolveKnownTags: false, uniqueKeys: false };

/** For a caller that reads each scalar from its text. The library then need not try every type on it. */
export const UNTYPED: Options = { ...OPTIONS, schema: "failsafe", customTags: ["null"] };

/** The start of a line that opens with a closing bracket, unless it is the first line of a `|` or `>` text. */
const CLOSING_LINE = /^(?= *[}\]])(?<!\s[|>][+-]? *(?:#.*)?\r?\n\s*)/gm;

/** Parses one YAML document into the library's nodes. A syntax error is returned, so that a caller can salvage the rest. */
export function parseYaml(source: Source, maxDepth: number, options = OPTIONS): ParsedYaml {
  if (source.text.length > MAX_BYTES) throw tooLarge(source.name);
  // The lexer does not treat a lone CR as a line end.
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  // The library cannot stop at its first error, and each one costs it a stack trace. So ever longer starts of a large
  // text are tried first, which together are under a sixth of it.
  for (let length = FIRST_SAMPLE; length * 8 <= text.length; length *= 4) {
    const sample = parseText(text.slice(0, length), maxDepth, options);
    if (sample.error?.isOneOfMany) return { ...sample, unread: length };
  }
  return parseText(text, maxDepth, options);
}

function parseText(text: string, maxDepth: number, options: Options): ParsedYaml {
  const parsed = compose(text, new Lexer().lex(text), maxDepth, options);
  const isLeftOpen = /sufficiently indented|^Missing closing/.test(parsed.error?.cause ?? "");
  return isLeftOpen && text.search(CLOSING_LINE) >= 0
    ? compose(text, lexWithBracketsIndented(text), maxDepth, options)
    : parsed;
}

function compose(text: string, lexemes: Iterable<string>, maxDepth: number, options: Options): ParsedYaml {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of lexemes) {
    tokens.push(...parser.next(lexeme));
    // The composer is recursive, so deep nesting must be refused before it can overflow the stack.
    if (parser.stack.length > 2 * maxDepth) {
      const cause = `it is nested over ${maxDepth} deep`;
      return { contents: null, error: { offset: parser.offset, cause, isTooDeep: true } };
    }
    if (tokens.at(-1)?.type === "error") break;
  }
  tokens.push(...parser.end());
  let contents: ParsedNode | null = null;
  for (const document of new Composer(options).compose(tokens, true, text.length)) {
    const isEmpty = isScalar(document.contents) && document.contents.value === null;
    if (contents && !isEmpty) {
      const cause = "a second document starts here";
      return { contents, error: { offset: document.range[0], cause, secondDocument: document.contents?.range[0] } };
    }
    if (!isEmpty) contents = document.contents;
    const errors = document.errors.filter(({ code }) => code !== "KEY_OVER_1024_CHARS");
    const [first] = errors.sort((a, b) => a.pos[0] - b.pos[0]);
    if (!first) continue;
    const [offset] = first.pos;
    const cause = pastedCause(text, offset) ?? printable(first.message.slice(0, 100));
    return { contents, error: { offset, cause, isOneOfMany: errors.length >= MANY_ERRORS } };
  }
  return { contents };
}

/**
 * People put a closing bracket right under its key, as in JSON, where YAML wants it one column further in. This lexes
 * the text with a space added before such brackets, then removes the spaces again so that offsets and values are intact.
 */
function* lexWithBracketsIndented(text: string): Generator<string> {
  const added = Array.from(text.matchAll(CLOSING_LINE), ({ index }, count) => index + count).reverse();
  const indented = text.replace(CLOSING_LINE, " ");
  let start = 0;
  for (const lexeme of new Lexer().lex(indented)) {
    // The lexer also emits markers, which are not in the text.
    const end = indented.startsWith(lexeme, start) ? start + lexeme.length : start;
    let [kept, from] = ["", 0];
    while ((added.at(-1) ?? end) < end) {
      const space = (added.pop() as number) - start;
      [kept, from] = [kept + lexeme.slice(from, space), space + 1];
    }
    if (lexeme !== " " || from === 0) yield kept + lexeme.slice(from);
    start = end;
  }
}

/** Names what copying from a chat or a web page leaves behind, since the parser's own message would not. */
export function pastedCause(text: string, offset: number): string | undefined {
  if (text.startsWith("```", offset)) return "it has a Markdown code fence";
  return /^[^:\r\n]*:\u00a0/.test(text.slice(offset)) ? "a no-break space follows the colon" : undefined;
}
