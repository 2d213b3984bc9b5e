import type { FileHandle } from "node:fs/promises";
import { readRange } from "./disk.ts";
import { damaged, hashSuffix, type Mark, type Scan, START, scan } from "./lines.ts";

/** What the file holds now. `marks` and `records` start after record `after`. */
export interface FileState extends Scan {
  readonly after: number;
  readonly size: number;
  readonly inode: bigint | undefined;
}

const FIX = "Restore it from a copy, or start again by restarting the program or calling fileJournal anew.";

/**
 * Reads a journal file, and remembers where each verified record ends so that only new records are read next time. It
 * throws if the file was replaced by another journal, because a caller that still knew the old requests would answer
 * them in the new file.
 */
export class Reader {
  readonly #path: string;
  #marks: Mark[] = [];
  #inode: bigint | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  /** Reads at least the records above `after`. Nothing is remembered until `accept`. */
  async read(file: FileHandle | undefined, after: number): Promise<FileState> {
    const stats = await file?.stat({ bigint: true });
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    const size = Number(stats?.size ?? 0);
    const known = this.#marks.at(-1) ?? START;
    const isSameFile = file && stats?.ino === this.#inode && (await stillContains(file, known));
    const from = (isSameFile && this.#marks[Math.min(after, known.seq) - 1]) || START;
    const found = scan(file ? await readRange(file, from.end, size) : Buffer.alloc(0), from, this.#path);
    const { last } = found;

    if (last.seq < known.seq) {
      const line = last === START ? 1 : last.line + 1;
      throw damaged(this.#path, line, "is gone, as the file was shortened or removed while in use", FIX);
    }
    if (known.seq > from.seq && found.marks[known.seq - from.seq - 1]?.hash !== known.hash) {
      const changed = found.marks.find((mark) => mark.hash !== this.#marks[mark.seq - 1]?.hash) ?? known;
      throw damaged(this.#path, changed.line, "is not what it was, as the file was replaced while in use", FIX);
    }
    return { ...found, after: from.seq, size, inode: stats?.ino };
  }

  accept({ after, marks, inode }: Pick<FileState, "after" | "marks" | "inode">): void {
    this.#marks.length = after;
    for (const mark of marks) this.#marks.push(mark);
    this.#inode = inode;
  }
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
