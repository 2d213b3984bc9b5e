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

const EMOJI_STYLE = 0xfe0f;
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
  // This function is kept small so that the engine inlines it into the measuring loops. Half of a surrogate pair counts
  // as `JOINS`.
  const width = soloWidth(text.charCodeAt(start));
  if (width === JOINS || (start + 1 < text.length && soloWidth(text.charCodeAt(start + 1)) === JOINS)) {
    return commonAt(text, start) ?? joinedAt(text, start);
  }
  return width === 1 ? NARROW : WIDE;
}

/**
 * Reads the common cases without loading the segmenter: control characters, lone emoji, accented letters, and emoji
 * with a variation selector. Undefined for anything else.
 */
function commonAt(text: string, start: number): Grapheme | undefined {
  const code = text.codePointAt(start) as number;
  if (code < 0x20) return { length: text.startsWith("\r\n", start) ? 2 : 1, width: 0, inert: false };
  const width = soloWidth(code);
  if (width === JOINS) return undefined;
  let end = start + (code > 0xffff ? 2 : 1);
  if (end === start + 1 && text.charCodeAt(end) === EMOJI_STYLE) {
    emoji ??= /\p{Emoji}/u;
    return standsApart(text, end + 1) && emoji.test(text.charAt(start))
      ? { length: 2, width: 2, inert: true }
      : undefined;
  }
  while (end < text.length && isAccent(text.charCodeAt(end))) end++;
  return standsApart(text, end) ? { length: end - start, width, inert: true } : undefined;
}

/** The combining diacritics, except for the invisible grapheme joiner. */
function isAccent(code: number): boolean {
  return code >= 0x300 && code < 0x370 && code !== 0x34f;
}

function measured(text: string): Grapheme {
  const width = text.length <= MAX_KNOWN_LENGTH && isEmojiSequence(text) ? 2 : stringWidth(text);
  return { length: text.length, width, inert: !/[\t\n]/.test(text) && !mayBeUnsafe(text) };
}

/** Whether a grapheme ends here, after a character that stands alone. A flag's letters join only each other. */
function standsApart(text: string, index: number): boolean {
  if (index >= text.length) return true;
  const code = text.codePointAt(index) as number;
  return code < 0x20 || soloWidth(code) !== JOINS || (code >= 0x1f1e6 && code <= 0x1f1ff);
}

/**
 * Reads a grapheme of several code points. Whether a code point joins depends only on the grapheme so far, so the
 * segmenter's answers are cached in a trie.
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
      const longer = node.text + String.fromCodePoint(code);
      next =
        (emojiJoins(node.text, code) ?? firstSegment(longer) === longer) ? { text: longer, next: new Map() } : null;
      node.next.set(code, next);
      knownCount++;
    }
    if (next === null) break;
    node = next;
  }
  node.grapheme ??= measured(node.text);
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
    if (segment.length < size - 1) return measured(segment);
  }
}

function firstSegment(text: string): string {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text).containing(0)?.segment ?? "";
}
