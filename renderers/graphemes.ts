import stringWidth from "string-width";
import { JOINS, soloWidth } from "./code-points.ts";
import { mayBeUnsafe } from "./disguises.ts";
import { emojiJoins, isEmojiSequence } from "./emoji.ts";

export interface Grapheme {
  /** In UTF-16 code units. */
  readonly length: number;
  readonly width: number;
  /** True if `clean` is certain to leave it unchanged, and it is not a line break. */
  readonly inert: boolean;
}

/**
 * A node in the cache of graphemes seen so far. It maps each code point that has followed this grapheme to the longer
 * grapheme that they make, or to null if there is a boundary between them.
 */
interface Known {
  readonly text: string;
  readonly next: Map<number, Known | null>;
  grapheme?: Grapheme;
}

/** One code point, and any combining diacritics but the invisible grapheme joiner. */
const ACCENTED = /^.[\u0300-\u034e\u0350-\u036f]*$/su;
const MAX_KNOWN = 20_000;
const MAX_KNOWN_LENGTH = 32;

const NARROW: Grapheme = { length: 1, width: 1, inert: true };
const WIDE: Grapheme = { length: 1, width: 2, inert: true };

const known: Known = { text: "", next: new Map() };
let knownCount = 0;
let emoji: RegExp | undefined;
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
  // Half of a surrogate pair counts as `JOINS`.
  const width = soloWidth(text.charCodeAt(start));
  if (width === JOINS || startsJoined(text, start + 1)) return joinedAt(text, start);
  return width === 1 ? NARROW : WIDE;
}

/**
 * Describes the common graphemes without loading string-width: a control character, a character with any accents, and a
 * symbol in emoji style. Undefined for any other text.
 */
function common(text: string): Grapheme | undefined {
  const { length } = text;
  if (text < " ") return { length, width: 0, inert: false };
  const width = soloWidth(text.codePointAt(0) as number);
  if (width === JOINS) return undefined;
  if (ACCENTED.test(text)) return { length, width, inert: true };
  if (length !== 2 || text.charAt(1) !== "\ufe0f") return undefined;
  emoji ??= /^\p{Emoji}/u;
  return emoji.test(text) ? { length, width: 2, inert: true } : undefined;
}

/** Whether a code point continues the grapheme so far. The segmenter is loaded only if nothing else can say. */
function joins(grapheme: string, next: string): boolean {
  if (grapheme === "") return true;
  if (grapheme < " " || next < " ") return grapheme + next === "\r\n";
  if (!startsJoined(next, 0) && common(grapheme)) return false;
  const longer = grapheme + next;
  return common(longer) !== undefined || (emojiJoins(grapheme, next) ?? firstSegment(longer) === longer);
}

function measured(text: string): Grapheme {
  const width = text.length <= MAX_KNOWN_LENGTH && isEmojiSequence(text) ? 2 : stringWidth(text);
  return { length: text.length, width, inert: !/[\t\n]/.test(text) && !mayBeUnsafe(text) };
}

/** Whether the code point here may join a character before it that stands alone. A flag's letters join only each other. */
export function startsJoined(text: string, index: number): boolean {
  if (index >= text.length) return false;
  const code = text.codePointAt(index) as number;
  return soloWidth(code) === JOINS && code >= 0x20 && (code < 0x1f1e6 || code > 0x1f1ff);
}

/**
 * Reads a grapheme that may have several code units. Whether a code point joins depends only on the grapheme so far, so the
 * answers are cached in a trie.
 */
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
      // Built anew, because a cached slice would keep the whole text in memory.
      const character = String.fromCodePoint(code);
      next = joins(node.text, character) ? { text: node.text + character, next: new Map() } : null;
      node.next.set(code, next);
      knownCount++;
    }
    if (next === null) break;
    node = next;
  }
  node.grapheme ??= common(node.text) ?? measured(node.text);
  return node.grapheme;
}

/**
 * Reads a very long grapheme. `Intl.Segmenter` is quadratic on Node 20, so it is given a window of the text, which
 * doubles until the grapheme ends inside it.
 */
function longAt(text: string, start: number): Grapheme {
  for (let size = MAX_KNOWN_LENGTH * 2; ; size *= 2) {
    const segment = firstSegment(text.slice(start, start + size));
    // The window's last code unit may be half of a surrogate pair that belongs to the grapheme.
    if (segment.length < size - 1) return common(segment) ?? measured(segment);
  }
}

function firstSegment(text: string): string {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text).containing(0)?.segment ?? "";
}
