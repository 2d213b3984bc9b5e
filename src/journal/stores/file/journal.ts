import { open, truncate } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HoldpointError, messageOf } from "../../../common/error.ts";
import { Queue } from "../../../common/queue.ts";
import { nativeHashes } from "../../digest.ts";
import type { Journal, Lease, Page } from "../../journal.ts";
import type { JournalRecord } from "../../record.ts";
import { makeFolder, openExisting, realPathOf, syncFolder, writeAfter } from "./disk.ts";
import { errno } from "./errno.ts";
import { nextLine, sha256 } from "./lines.ts";
import { type Lock, tryLock, waitForLock, waitForRelease } from "./lock.ts";
import { Reader, stillContains } from "./reader.ts";
import { watchFile } from "./watch.ts";

/** Whether a write that failed with this code is worth trying again. */
const TRANSIENT: Readonly<Record<string, boolean>> = {
  EMFILE: true,
  ENFILE: true,
  EBUSY: true,
  EACCES: false,
  EROFS: false,
};

/** One run's journal in a JSON Lines file, which any number of processes may share. Nothing is made until a write. */
export function fileJournal(path: string | URL): Journal {
  const name = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof name !== "string" || name === "") {
    throw new HoldpointError("invalid", 'fileJournal needs the path of a file, such as "release.jsonl".');
  }
  const absolute = resolve(name);
  const reader = new Reader(name);
  let runner: Lock | undefined;
  const queue = new Queue();

  /** One call at a time, since they share the reader. */
  function inTurn<T>(verb: "read" | "write", task: (real: string) => Promise<T>): Promise<T> {
    const result = queue.run(() => task(realPathOf(absolute)));
    return result.catch((cause) => {
      if (cause instanceof HoldpointError) throw cause;
      const fix = `Check the path and its permissions${verb === "write" ? ", and that the disk has room" : ""}.`;
      const transient = verb === "write" ? TRANSIENT[errno(cause) ?? ""] : undefined;
      const message = `Cannot ${verb} the journal ${name}: ${messageOf(cause)}. ${fix}`;
      throw new HoldpointError("storage", message, { cause, transient });
    });
  }

  /**
   * Reads without a lock, so it may see an append that is not yet durable, or a half-written line that is being
   * replaced. It therefore waits for the current writer, and checks what it read again.
   */
  async function read(real: string, after: number, page: Page | undefined): Promise<JournalRecord[]> {
    for (let mayRetry = true; ; ) {
      const file = await openExisting(real, "read");
      try {
        const reading = await reader.read(file, after, page?.bytes);
        if (file && reading.marks.length > 0) {
          await waitForRelease(`${real}.lock`);
          if (!(await stillContains(file, reading.last))) continue;
        }
        reader.accept(reading);
        if (page?.bytes) page.more = reading.more;
        return reading.records;
      } catch (thrown) {
        if (!mayRetry || !(thrown instanceof HoldpointError)) throw thrown;
        mayRetry = false;
        await waitForRelease(`${real}.lock`);
      } finally {
        await file?.close();
      }
    }
  }

  async function append(real: string, record: JournalRecord, lock: Lock): Promise<boolean> {
    let file = await openExisting(real, "append");
    try {
      const reading = await reader.read(file, Infinity);
      reader.accept(reading);
      if (!lock.isHeld() || runner?.isHeld() === false) {
        const problem = "this process lost its lock, so another runner may have taken over";
        throw new HoldpointError("storage", `Cannot write the journal ${name}: ${problem}. Run it again.`, {
          transient: false,
        });
      }
      if (record.seq !== reading.last.seq + 1) return false;
      file ??= await open(real, "ax", 0o600);
      if (record.seq === 1) await syncFolder(dirname(real));
      if (reading.length < reading.size) await truncate(real, reading.length);
      const { text, mark } = nextLine(record, reading);
      const inode = reading.inode ?? (await file.stat({ bigint: true })).ino;
      await writeAfter(file, real, reading.length, text);
      reader.accept({ after: reading.last.seq, marks: [mark], inode });
      return true;
    } finally {
      await file?.close();
    }
  }

  /**
   * Takes the lease. It runs under the append lock, because contenders that tried at the same moment could all back
   * off.
   */
  async function lease(real: string): Promise<Lease | undefined> {
    const held = runner ? undefined : tryLock(`${real}.lease`);
    if (!held) return undefined;
    runner = held;
    return {
      release: () =>
        inTurn("write", async () => {
          if (runner === held) runner = undefined;
          held.release();
        }),
    };
  }

  const journal: Journal = {
    read: (after, page) => inTurn("read", (real) => read(real, after, page)),
    append: (record) => inTurn("write", (real) => locked(real, (lock) => append(real, record, lock))),
    lease: () => inTurn("write", (real) => locked(real, () => lease(real))),
    watch: (changed) => watchFile(realPathOf(absolute), changed),
  };
  nativeHashes.set(journal, sha256);
  return journal;
}

async function locked<T>(real: string, task: (lock: Lock) => Promise<T>): Promise<T> {
  await makeFolder(dirname(real));
  const lock = await waitForLock(`${real}.lock`);
  try {
    return await task(lock);
  } finally {
    lock.release();
  }
}
