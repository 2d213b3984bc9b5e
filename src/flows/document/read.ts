import { Composer, type CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser, type YAMLMap } from "yaml";
import { HoldpointError } from "../../index.ts";
import { membersOf, type Scalar, type Tree } from "./tree.ts";

const MAX_LENGTH = 4 * 1024 * 1024;
const MAX_DEPTH = 24;

/** A file's text, and the name that messages give it. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

export interface Document extends Source {
  readonly root: Tree;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function fault({ name, text }: Source, offset: number, message: string): HoldpointError {
  const line = lineAt(text, offset);
  return new HoldpointError("invalid", `${name}:${line}: ${inert(message)}`, { line });
}

export function quoted(text: string): string {
  return inert(JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}...` : text));
}

/** JSON leaves some characters that act on a terminal as they are, and the parser's messages leave all. */
function inert(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** Reads YAML, and so JSON too. */
export function readDocument(source: Source): Document {
  const { contents, error } = parse(source);
  if (error) throw fault(source, error.offset, `does not parse (${error.cause}). Correct it.`);
  return { ...source, root: treeOf(source, contents) };
}

/** As much as the parser could make of the text, and its first error. */
export function parse({ name, text }: Source): {
  contents: ParsedNode | null;
  error: { offset: number; cause: string } | undefined;
} {
  if (text.length > MAX_LENGTH) throw tooLarge(name);
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  // The lexer takes no lone CR for a line end.
  for (const lexeme of new Lexer().lex(text.replace(/\r(?!\n)/g, "\n"))) {
    tokens.push(...parser.next(lexeme));
    // Composing recurses, and a stack overflow in it can end the whole process.
    if (parser.stack.length > 2 * MAX_DEPTH)
      return { contents: null, error: { offset: parser.offset, cause: `it is nested over ${MAX_DEPTH} deep` } };
  }
  tokens.push(...parser.end());
  // Its own check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: "core", resolveKnownTags: false, uniqueKeys: false });
  const [document, second] = composer.compose(tokens, true, text.length);
  const contents = document?.contents ?? null;
  const [first] = document?.errors.sort((a, b) => a.pos[0] - b.pos[0]) ?? [];
  if (!first) return { contents, error: second && { offset: second.range[0], cause: "a second document starts here" } };
  const [offset] = first.pos;
  return { contents, error: { offset, cause: unseenCause(text, offset) ?? first.message } };
}

/** Text copied from a web page looks right, so the parser's own message would not help. */
export function unseenCause(text: string, offset: number): string | undefined {
  return /^[^:\r\n]*:\u00a0/.test(text.slice(offset)) ? "a no-break space follows the colon" : undefined;
}

function tooLarge(name: string): HoldpointError {
  return new HoldpointError("limit", `${name}: is over the limit of 4 MiB, with its aliases. Make it smaller.`);
}

export function treeOf(source: Source, contents: ParsedNode | null): Tree {
  const anchors = new Map<string, ParsedNode>();
  const targets = new Map<ParsedNode, ParsedNode | undefined>();
  let size = 0;

  function walk(node: ParsedNode | null, depth: number, own: boolean): Tree {
    if (!node) return { value: null, offset: 0 };
    const [offset] = node.range;
    size += 1 + (isScalar(node) ? node.source.length : 0);
    if (size > MAX_LENGTH || (!own && size > 64 * source.text.length + 65536)) throw tooLarge(source.name);
    if (depth > MAX_DEPTH)
      throw fault(source, offset, `is nested over ${MAX_DEPTH} deep, or holds itself. Flatten it.`);
    const place = { offset, node: own ? node : undefined };
    if (isAlias(node)) {
      if (own) targets.set(node, anchors.get(node.source));
      const target = targets.get(node);
      if (!target) throw fault(source, offset, `has no anchor for ${quoted(`*${node.source}`)}. Put it in quotes.`);
      return { ...walk(target, depth, false), ...place };
    }
    if (own && node.anchor) anchors.set(node.anchor, node);
    if (isMap(node)) return { ...place, value: members(node, depth + 1, own) };
    if (!isScalar(node)) return { ...place, value: node.items.map((item) => walk(item, depth + 1, own)) };
    const value = typeof node.value === "number" && !Number.isFinite(node.value) ? node.source : (node.value as Scalar);
    return { ...place, value, text: value === null ? undefined : node.source };
  }

  function members(map: YAMLMap.Parsed, depth: number, own: boolean): Map<string, Tree> {
    const found = new Map<string, Tree>();
    const written = new Set<string>();
    for (const pair of map.items) {
      const { text, offset, value: scalar } = walk(pair.key, depth, own);
      const key = text ?? (scalar === null ? "null" : source.text.slice(offset, pair.key.range[1]));
      const tree = walk(pair.value, depth, own);
      if (key === "<<" && typeof tree.value === "object") {
        for (const merged of Array.isArray(tree.value) ? tree.value : [tree]) {
          for (const [name, each] of membersOf(merged) ?? [])
            if (!found.has(name)) found.set(name, { ...each, node: undefined, pair: undefined });
        }
        continue;
      }
      if (written.has(key)) throw fault(source, offset, `repeats the key ${quoted(key)}. Keep one.`);
      written.add(key);
      found.set(key, { ...tree, offset, pair: own ? pair : undefined });
    }
    return found;
  }

  return walk(contents, 0, true);
}
