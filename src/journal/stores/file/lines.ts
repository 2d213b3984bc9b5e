import { createHash } from "node:crypto";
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
  const body = JSON.stringify({ v, seq, ...rest }).slice(0, -1);
  const hash = chain(file.last, body);
  const text = `${file.unterminated ? "\n" : ""}${body}${hashSuffix(hash)}\n`;
  const line = file.line + (file.unterminated ? 1 : 0);
  return { text, mark: { seq, hash, line, end: file.length + Buffer.byteLength(text) - 1 } };
}

/** Verifies and parses `bytes`, which follow `from` and end at a newline or at the end of the file. */
export function scan(bytes: Buffer, from: Mark, path: string): Scan {
  const records: JournalRecord[] = [];
  const marks: Mark[] = [];
  let previous = from;
  let offset = from === START && bytes.toString("utf8", 0, 3) === "\uFEFF" ? 3 : 0;
  for (let line = from.line; ; line++) {
    const newline = bytes.indexOf(NEWLINE, offset);
    const isTail = newline < 0;
    let start = offset;
    let end = isTail ? bytes.length : newline;
    // After a power cut, some file systems leave zeros where the last write would have been.
    if (isTail && previous !== START) while (end > start && bytes[end - 1] === 0) end--;
    while (start < end && isSpace(bytes[start])) start++;
    while (end > start && isSpace(bytes[end - 1])) end--;

    const text = bytes.subarray(start, end);
    const sharesLine = previous !== START && previous.line === line;
    if (text.length > 0) {
      if (sharesLine) throw damaged(path, line, "has text after its record");
      const hash = verify(text, previous);
      const record = hash ? parse(`${text.toString("utf8", 0, text.length - SUFFIX_LENGTH)}}`) : undefined;
      refuseTombstone(record, path);
      if (hash && record && FORMAT_VERSIONS.includes(record.v) && record.seq === previous.seq + 1) {
        previous = { seq: previous.seq + 1, hash, line, end: from.end + end };
        records.push(record as unknown as JournalRecord);
        marks.push(previous);
      } else if (!isTail || !isTorn(text, previous)) throw diagnose(text, previous, path, line);
    }
    if (isTail) {
      const unterminated = previous !== START && previous.line === line;
      return {
        records,
        marks,
        last: previous,
        line,
        length: unterminated ? previous.end : from.end + offset,
        unterminated,
      };
    }
    offset = newline + 1;
  }
}

function chain(previous: Mark, body: string | Buffer): string {
  return createHash("sha256").update(previous.hash).update(body).update("}").digest("hex");
}

/** The line's hash, if it is the right one. */
function verify(text: Buffer, previous: Mark): string | undefined {
  const split = text.length - SUFFIX_LENGTH;
  if (split <= 0) return undefined;
  const hash = chain(previous, text.subarray(0, split));
  return text.toString("latin1", split) === hashSuffix(hash) ? hash : undefined;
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

function diagnose(text: Buffer, previous: Mark, path: string, line: number): HoldpointError {
  const { v, seq } = parse(text.toString()) ?? {};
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
