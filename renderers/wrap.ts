import { isNarrow, JOINS, soloWidth } from "./code-points.ts";
import { graphemeAt, startsJoined } from "./graphemes.ts";
import { spaces } from "./spaces.ts";
import { addedWidth, displayWidth } from "./width.ts";

/** Receives a line, and the columns that it adds after a space. */
export type Emit = (line: string, width: number) => void;

const SPACE = 0x20;

/**
 * Breaks clean text into lines of at most `width` columns (two at least): at spaces, else between graphemes. The
 * author's line breaks and indentation stay, and a continuation hangs under that indentation.
 */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  eachLine(text, width, (line) => lines.push(line));
  return lines;
}

/** Calls `emit` with each wrapped line. Pass `narrow` if `isNarrow(text)` is already known to be true. */
export function eachLine(text: string, width: number, emit: Emit, narrow = false): void {
  if (narrow) {
    breakLine(text, Math.max(2, width), emit, fitNarrow);
    return;
  }
  for (let start = 0; start <= text.length; ) {
    let end = text.indexOf("\n", start);
    if (end === -1) end = text.length;
    const line = text.slice(start, end);
    breakLine(line, Math.max(2, width), emit, isNarrow(line) ? fitNarrow : fitGraphemes);
    start = end + 1;
  }
}

/**
 * Breaks one clean line of code into pieces of at most `width` columns. No space between words is lost: one at a break
 * starts the next piece, since `rm -r / tmp` must not look like `rm -r /tmp`.
 */
export function eachPiece(text: string, width: number, emit: Emit): void {
  const line = text.trimEnd();
  const room = Math.max(2, width);
  const fitLine = isNarrow(line) ? fitNarrow : fitGraphemes;
  if (line === "") emit("", 0);
  for (let start = 0; start < line.length; ) {
    const word = skipSpaces(line.slice(start, start + room), 0);
    let { end, used } = word < room ? fitLine(line, start + word, room - word) : { end: start, used: 0 };
    if (end > start + word) emit(line.slice(start, end), word + used);
    else if (word > 0) {
      end = start + word;
      emit(line.slice(start, end), word);
    } else {
      end = start + graphemeAt(line, start).length;
      breakGrapheme(line.slice(start, end), room, emit);
    }
    start = end;
  }
}

function breakLine(line: string, width: number, emit: Emit, fitLine: typeof fitNarrow): void {
  let start = skipSpaces(line, 0);
  if (start === line.length) {
    emit("", 0);
    return;
  }
  // The author's indentation is reduced only if it would leave too little room for the text.
  const deepest = (width - 2) >> 1;
  const indent = start <= deepest || addedWidth(line) <= width ? start : deepest;
  const margin = spaces(indent);
  const room = width - indent;

  while (start < line.length) {
    const fitted = fitLine(line, start, room);
    let { end } = fitted;
    if (end > start) {
      emit(margin + line.slice(start, end), indent + fitted.used);
    } else {
      end += graphemeAt(line, start).length;
      breakGrapheme(line.slice(start, end), room, (piece, added) => emit(margin + piece, indent + added));
    }
    start = skipSpaces(line, end);
  }
}

/** Where a line that begins at `start` ends, and the columns that it takes. */
interface Fit {
  readonly end: number;
  readonly used: number;
}

function fitGraphemes(line: string, start: number, room: number): Fit {
  let index = start;
  let used = 0;
  let wordEnd = start;
  let usedAtWordEnd = 0;
  let inWord = false;
  const joined = startsJoined(line, start);
  // Reading a code unit is most of the cost, so each is read once.
  let next = line.charCodeAt(start);
  while (index < line.length) {
    const code = next;
    let length = 1;
    let width = soloWidth(code);
    next = unitAt(line, index + 1);
    if (width === JOINS || soloWidth(next) === JOINS) {
      ({ length, width } = graphemeAt(line, index));
      if (joined && index === start) width = addedWidth(line.slice(index, index + length));
      next = unitAt(line, index + length);
    }
    const isSpace = length === 1 && code === SPACE;
    if (isSpace && inWord) {
      wordEnd = index;
      usedAtWordEnd = used;
    }
    if (used + width > room) break;
    inWord = !isSpace;
    used += width;
    index += length;
  }
  const splitsWord = index < line.length && wordEnd > start && (wordEnd === index || !runsOn(line, wordEnd, room));
  return !inWord || splitsWord ? { end: wordEnd, used: usedAtWordEnd } : { end: index, used };
}

function unitAt(line: string, index: number): number {
  return index < line.length ? line.charCodeAt(index) : SPACE;
}

/**
 * `fitGraphemes` for text with one column per character. It searches back from the right edge, and measures nothing.
 */
function fitNarrow(line: string, start: number, room: number): Fit {
  let end = Math.min(start + room, line.length);
  if (end < line.length) {
    let space = end;
    while (space > start && line.charCodeAt(space) !== SPACE) space--;
    if (space > start) end = space;
  }
  while (line.charCodeAt(end - 1) === SPACE) end--;
  return { end, used: end - start };
}

/**
 * Whether the next word starts with a wide character and is too long for any line, so that it may as well begin on this
 * one. This is usual in Chinese and Japanese, which have no spaces.
 */
function runsOn(line: string, wordEnd: number, room: number): boolean {
  const start = skipSpaces(line, wordEnd);
  if (start === line.length || graphemeAt(line, start).width !== 2) return false;
  const ahead = line.slice(start, start + room + 1);
  const end = ahead.indexOf(" ");
  return displayWidth(end === -1 ? ahead : ahead.slice(0, end)) > room;
}

/**
 * Splits a grapheme that is wider than the line, as a long run of spacing marks can be. No single code point is wider
 * than two columns, so each piece fits.
 */
function breakGrapheme(grapheme: string, room: number, emit: Emit): void {
  for (const [piece] of grapheme.matchAll(new RegExp(`.{1,${room >> 1}}`, "gsu"))) emit(piece, addedWidth(piece));
}

/** A space that carries a mark is not skipped, since the mark would be left without its base. */
function skipSpaces(line: string, start: number): number {
  let index = start;
  while (index < line.length && line.charCodeAt(index) === SPACE && graphemeAt(line, index).length === 1) index++;
  return index;
}
