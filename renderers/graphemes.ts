import stringWidth from "string-width";
import { JOINS, soloWidth } from "./code-points.ts";

export interface Grapheme {
  /** In UTF-16 code units. */
  readonly length: number;
  readonly width: number;
}

/** A grapheme seen before. For each code point that followed it: the longer grapheme, or null for a boundary. */
interface Known {
  readonly text: string;
  readonly next: Map<number, Known | null>;
  grapheme?: Grapheme;
}

const MAX_KNOWN = 20_000;
const MAX_KNOWN_LENGTH = 32;

const NARROW: Grapheme = { length: 1, width: 1 };
const WIDE: Grapheme = { length: 1, width: 2 };
const NARROW_PAIR: Grapheme = { length: 2, width: 1 };
const WIDE_PAIR: Grapheme = { length: 2, width: 2 };

const known: Known = { text: "", next: new Map() };
let knownCount = 0;
let pictograph: RegExp | undefined;
let segmenter: Intl.Segmenter | undefined;

/** The user-perceived characters of a text, lazily and in linear time. */
export function* graphemes(text: string): Generator<string, void> {
  for (let start = 0; start < text.length; ) {
    const end = start + graphemeAt(text, start).length;
    yield text.slice(start, end);
    start = end;
  }
}

/** The grapheme that begins at `start`, which must be a boundary. */
export function graphemeAt(text: string, start: number): Grapheme {
  const code = text.codePointAt(start) as number;
  const width = soloWidth(code);
  if (width !== JOINS) {
    if (code > 0xffff) {
      if (standsApart(text, start + 2)) return width === 1 ? NARROW_PAIR : WIDE_PAIR;
    } else if (standsApart(text, start + 1)) {
      return width === 1 ? NARROW : WIDE;
    } else if (code < 0x300) {
      // Decomposed Latin accents, so that such text never loads the segmenter.
      let end = start + 1;
      while (end < text.length && text.charCodeAt(end) >= 0x300 && text.charCodeAt(end) < 0x370) end++;
      if (standsApart(text, end)) return { length: end - start, width };
    } else if (text.charCodeAt(start + 1) === 0xfe0f && standsApart(text, start + 2)) {
      // Likewise the commonest sequence: a symbol in its emoji style, such as the warning sign.
      pictograph ??= /\p{Emoji}/u;
      if (pictograph.test(text.charAt(start))) return WIDE_PAIR;
    }
  }
  return joinedAt(text, start);
}

function standsApart(text: string, index: number): boolean {
  return index >= text.length || soloWidth(text.codePointAt(index) as number) !== JOINS;
}

/** Whether a code point joins depends only on the grapheme so far, so the segmenter's answers are kept in a trie. */
function joinedAt(text: string, start: number): Grapheme {
  if (knownCount > MAX_KNOWN) {
    known.next.clear();
    knownCount = 0;
  }
  let node = known;
  for (let index = start; index < text.length; index = start + node.text.length) {
    if (node.text.length > MAX_KNOWN_LENGTH) return longAt(text, start);
    const code = text.codePointAt(index) as number;
    let next = node.next.get(code);
    if (next === undefined) {
      // Not a slice of the text, which would keep all of the text alive.
      const longer = node.text + String.fromCodePoint(code);
      next = firstSegment(longer) === longer ? { text: longer, next: new Map() } : null;
      node.next.set(code, next);
      knownCount++;
    }
    if (next === null) break;
    node = next;
  }
  node.grapheme ??= { length: node.text.length, width: stringWidth(node.text) };
  return node.grapheme;
}

/** `Intl.Segmenter` is quadratic on Node 20, so it sees a window that doubles until the grapheme ends inside it. */
function longAt(text: string, start: number): Grapheme {
  for (let size = MAX_KNOWN_LENGTH * 2; ; size *= 2) {
    const segment = firstSegment(text.slice(start, start + size));
    // The last unit of the window may be half of a pair that joins.
    if (segment.length < size - 1) return { length: segment.length, width: stringWidth(segment) };
  }
}

function firstSegment(text: string): string {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text).containing(0)?.segment ?? "";
}
