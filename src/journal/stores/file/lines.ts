import { isUtf8 } from "node:buffer";
import { hash as hashOf } from "node:crypto";
import { HoldpointError } from "../../../common/error.ts";
import { isObject, type JsonObject } from "../../../common/json.ts";
import { FORMAT_VERSION, FORMAT_VERSIONS, type JournalRecord } from "../../record.ts";
import { refuseTombstone } from "../../tombstone.ts";

/** The place just after a record, from which reading can go on. */
export interface Mark {
  readonly seq: number;
  readonly hash: string;
  readonly line: number;
  /** The offset after the record's closing brace. */
  readonly end: number;
}

export const START: Mark = { seq: 0, hash: "", line: 1, end: 0 };

export interface Scan {
  readonly records: JournalRecord[];
  readonly marks: Mark[];
  readonly last: Mark;
  /** The number of the file's last line, which may be empty. */
  readonly line: number;
  /** The file's length, not counting a last line that was only partly written. */
  readonly length: number;
  /** Whether the last record lacks its newline. */
  readonly unterminated: boolean;
}

const SUFFIX_START = ',"hash":"';
const SUFFIX_LENGTH = hashSuffix("0".repeat(64)).length;
export const NEWLINE = 0x0a;

/** The end of a record's line: its `hash` member and the closing brace. */
export function hashSuffix(hash: string): string {
  return `${SUFFIX_START}${hash}"}`;
}

/** The text that adds a record to a scanned file, and where that record will end. */
export function nextLine({ v, seq, ...rest }: JournalRecord, file: Scan): { text: string; mark: Mark } {
  // `v` and `seq` always come first, so that a partly written record can be told from a file that is not a journal.
  const json = JSON.stringify({ v, seq, ...rest });
  const hash = sha256(file.last.hash + json);
  const text = `${file.unterminated ? "\n" : ""}${json.slice(0, -1)}${hashSuffix(hash)}\n`;
  const line = file.line + (file.unterminated ? 1 : 0);
  return { text, mark: { seq, hash, line, end: file.length + Buffer.byteLength(text) - 1 } };
}

/** Verifies and parses `bytes`, which follow `from` and end at a newline or at the end of the file. */
export function scan(bytes: Buffer, from: Mark, path: string): Scan {
  const records: JournalRecord[] = [];
  const marks: Mark[] = [];
  let previous = from;
  let { line } = from;

  /** Takes the record between these offsets, if there is one. Only the file's last line may have been cut short. */
  function take(start: number, end: number, isTail: boolean): void {
    while (start < end && isSpace(bytes[start])) start++;
    while (end > start && isSpace(bytes[end - 1])) end--;
    if (start === end) return;
    if (previous !== START && previous.line === line) throw damaged(path, line, "has text after its record");
    const text = bytes.toString("utf8", start, end);
    const chained = `${previous.hash}${text.slice(0, -SUFFIX_LENGTH)}}`;
    const hash = sha256(chained);
    // Bytes that are not UTF-8 are read as U+FFFD, so they could replace a real one and leave the hash the same.
    const isIntact =
      text.slice(-SUFFIX_LENGTH) === hashSuffix(hash) &&
      (!text.includes("\uFFFD") || isUtf8(bytes.subarray(start, end)));
    const record = isIntact ? parse(chained.slice(previous.hash.length)) : undefined;
    refuseTombstone(record, path);
    if (record && FORMAT_VERSIONS.includes(record.v) && record.seq === previous.seq + 1) {
      previous = { seq: previous.seq + 1, hash, line, end: from.end + end };
      records.push(record as unknown as JournalRecord);
      marks.push(previous);
    } else if (!isTail || !isTorn(bytes.subarray(start, end), previous)) {
      throw diagnose(text, previous, path, line);
    }
  }

  let offset = from === START && bytes.toString("utf8", 0, 3) === "\uFEFF" ? 3 : 0;
  for (let newline = bytes.indexOf(NEWLINE); newline >= 0; newline = bytes.indexOf(NEWLINE, offset)) {
    take(offset, newline, false);
    offset = newline + 1;
    line++;
  }
  let end = bytes.length;
  // After a power cut, some file systems leave zeros where the last write would have been.
  if (previous !== START) while (end > offset && bytes[end - 1] === 0) end--;
  take(offset, end, true);
  const unterminated = previous !== START && previous.line === line;
  const length = unterminated ? previous.end : from.end + offset;
  return { records, marks, last: previous, line, length, unterminated };
}

export function sha256(text: string): string {
  return hashOf("sha256", text);
}

/** Whether the text could be the next record, cut short by a crash while it was being written. */
function isTorn(text: Buffer, previous: Mark): boolean {
  const openings = FORMAT_VERSIONS.map((version) => `{"v":${version},"seq":${previous.seq + 1},`);
  if (!openings.some((opening) => opening.startsWith(text.toString("latin1", 0, opening.length)))) return false;
  // A record holds no raw control bytes, and an incomplete one never reaches its closing brace.
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = String.fromCharCode(text[index] ?? 0);
    if (character < " ") return false;
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return false;
  }
  return true;
}

function diagnose(text: string, previous: Mark, path: string, line: number): HoldpointError {
  const { v, seq } = parse(text) ?? {};
  if (typeof v === "number" && v > FORMAT_VERSION && typeof seq === "number") {
    const problem = `is in journal format ${v}, and this release reads up to format ${FORMAT_VERSION}`;
    return damaged(path, line, problem, "Upgrade holdpoint.");
  }
  if (text.includes('"}\r{"v"')) return damaged(path, line, "ends in a lone CR", "Convert the line endings to LF.");
  if (previous === START && typeof seq !== "number" && !text.includes(SUFFIX_START)) {
    const fix = "Check the path: a journal is UTF-8 JSON Lines that holdpoint wrote.";
    return damaged(path, line, "is not a journal record", fix);
  }
  if (typeof seq !== "number") return damaged(path, line, "is not a whole record");
  if (seq !== previous.seq + 1) return damaged(path, line, `holds record ${seq} where ${previous.seq + 1} belongs`);
  return damaged(path, line, "was changed after it was written, as its hash does not match");
}

export function damaged(
  path: string,
  line: number,
  problem: string,
  fix = "Restore the file from a copy, or move it aside to start again.",
): HoldpointError {
  return new HoldpointError("damaged", `${path}: line ${line} ${problem}. ${fix}`, { line });
}

function parse(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isSpace(byte: number | undefined): boolean {
  return byte === 0x20 || byte === 0x09 || byte === 0x0d;
}
