import type { FileHandle } from "node:fs/promises";
import type { JournalRecord } from "../../record.ts";
import { readRange } from "./disk.ts";
import { damaged, hashSuffix, type Mark, NEWLINE, type Scan, START, scan } from "./lines.ts";

/** What the file holds now. `marks` start after record `after`, and `records` are those that were asked for. */
export interface FileState extends Scan {
  readonly after: number;
  readonly size: number;
  readonly inode: bigint | undefined;
  /** The read stopped before the end of the file, so `line`, `length` and `unterminated` do not describe that. */
  readonly more: boolean;
}

/** How much of a file is verified at a time, unless one line is longer. */
const CHUNK_BYTES = 1024 * 1024;
/** How much is read at first in search of a line's end. */
const BLOCK_BYTES = 32 * 1024;

const FIX = "Restore it from a copy, or start again by restarting the program or calling fileJournal anew.";

/**
 * Reads a journal file, and remembers where each verified record ends so that only new records are read next time. It
 * throws if the file was replaced by another journal, because a caller that still knew the old requests would answer
 * them in the new file.
 */
export class Reader {
  readonly #path: string;
  readonly #marks: Mark[] = [];
  #inode: bigint | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  /** Gives the records above `after`, until they fill `bytes`. Nothing is remembered until `accept`. */
  async read(file: FileHandle | undefined, after: number, bytes = Infinity): Promise<FileState> {
    const stats = await file?.stat({ bigint: true });
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    const size = Number(stats?.size ?? 0);
    const known = this.#marks.at(-1) ?? START;
    const isSameFile = file && stats?.ino === this.#inode && (await stillContains(file, known));
    const from = (isSameFile && this.#marks[Math.min(after, known.seq) - 1]) || START;
    const records: JournalRecord[] = [];
    const marks: Mark[] = [];
    let room = bytes;
    for (let last = from; ; ) {
      const wanted = last.seq < after || room <= 0 ? CHUNK_BYTES : Math.min(room, CHUNK_BYTES);
      const { found, atEnd } = await this.#scanChunk(file, last, wanted, size);
      found.marks.forEach((mark, index) => {
        if (mark.seq > after && room > 0) {
          records.push(found.records[index] as JournalRecord);
          room -= mark.end - last.end;
        }
        marks.push(mark);
        last = mark;
      });
      // A file that may be another is read as far as the old one was known, to compare the two.
      if (!atEnd && (room > 0 || (!isSameFile && last.seq < known.seq))) continue;
      this.#compare(marks, last, atEnd);
      const more = !atEnd || last.seq > after + records.length;
      return { ...found, records, marks, after: from.seq, size, inode: stats?.ino, more };
    }
  }

  accept({ after, marks, inode }: Pick<FileState, "after" | "marks" | "inode">): void {
    marks.forEach((mark, index) => {
      this.#marks[after + index] = mark;
    });
    this.#inode = inode;
  }

  /** Scans whole lines after `from`: at least one record, and at least `bytes`, unless the file ends first. */
  async #scanChunk(
    file: FileHandle | undefined,
    from: Mark,
    bytes: number,
    size: number,
  ): Promise<{ found: Scan; atEnd: boolean }> {
    const chunk = file ? await readLines(file, from.end, from.end + bytes, size) : Buffer.alloc(0);
    const found = scan(chunk, from, this.#path);
    const atEnd = from.end + chunk.length >= size || chunk.length < bytes || chunk.at(-1) !== NEWLINE;
    return atEnd || found.marks.length > 0 ? { found, atEnd } : this.#scanChunk(file, from, chunk.length * 2, size);
  }

  /** Throws unless what was just read agrees with what was read before. */
  #compare(marks: readonly Mark[], last: Mark, atEnd: boolean): void {
    if (atEnd && last.seq < this.#marks.length) {
      const line = last === START ? 1 : last.line + 1;
      throw damaged(this.#path, line, "is gone, as the file was shortened or removed while in use", FIX);
    }
    const changed = marks.find(({ seq, hash }) => hash !== (this.#marks[seq - 1]?.hash ?? hash));
    if (changed) {
      throw damaged(this.#path, changed.line, "is not what it was, as the file was replaced while in use", FIX);
    }
  }
}

/** Reads from `start` to the first newline at or after `end`, or else to the end of a file of `size` bytes. */
async function readLines(file: FileHandle, start: number, end: number, size: number): Promise<Buffer> {
  const blocks: Buffer[] = [];
  for (let offset = start, extra = BLOCK_BYTES; offset < size; extra *= 2) {
    const block = await readRange(file, offset, Math.min(Math.max(offset, end) + extra, size));
    const newline = block.indexOf(NEWLINE, Math.max(0, end - offset));
    blocks.push(newline < 0 ? block : block.subarray(0, newline + 1));
    if (newline >= 0 || block.length === 0) break;
    offset += block.length;
  }
  return blocks.length === 1 ? (blocks[0] as Buffer) : Buffer.concat(blocks);
}

/**
 * Whether the file still has this record at the same place. The hash is chained, so this covers all earlier records
 * too.
 */
export async function stillContains(file: FileHandle, mark: Mark): Promise<boolean> {
  if (mark === START) return true;
  const suffix = hashSuffix(mark.hash);
  return (await readRange(file, mark.end - suffix.length, mark.end)).toString("latin1") === suffix;
}
