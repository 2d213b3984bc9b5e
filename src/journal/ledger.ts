import { HoldpointError, messageOf } from "../common/error.ts";
import { invalid } from "../common/messages.ts";
import { Queue } from "../common/queue.ts";
import { History } from "./history.ts";
import type { Journal } from "./journal.ts";
import { type Entry, FORMAT_VERSION, type JournalRecord } from "./record.ts";
import { checkedRecord, checkShape } from "./record-shape.ts";

export type Clock = () => Date | number;

/** Calls a store, and turns whatever it throws into a `storage` error. */
export async function stored<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (cause) {
    if (cause instanceof HoldpointError) throw cause;
    throw new HoldpointError("storage", `The journal cannot be used: ${messageOf(cause)}`, { cause });
  }
}

/** Refuses a path or a missing value, which would otherwise look like a journal with nothing pending. */
export function checkedJournal(journal: Journal): Journal {
  if (typeof journal?.read === "function") return journal;
  throw invalid(["journal"], "is missing. Pass one, such as memoryJournal() or fileJournal(path).");
}

const ledgers = new WeakMap<Journal, Ledger>();

/** A journal together with its history, which it keeps up to date. Without a journal, records stay in memory. */
export class Ledger {
  readonly history = new History();
  readonly journal: Journal | undefined;
  readonly #queue = new Queue();
  #nextRead: Promise<void> | undefined;

  constructor(journal?: Journal) {
    this.journal = journal;
  }

  /** The cached ledger for this journal, after reading any new records. */
  static async open(journal: Journal): Promise<Ledger> {
    const ledger = ledgers.get(journal) ?? new Ledger(checkedJournal(journal));
    await ledger.adopt();
    return ledger;
  }

  /** Reads new records, and becomes the cached ledger for this journal. */
  adopt(): Promise<void> {
    if (this.journal) ledgers.set(this.journal, this);
    return this.refresh();
  }

  /** Reads new records. Callers who ask before the read has begun share it. */
  refresh(): Promise<void> {
    this.#nextRead ??= this.#inTurn(() => {
      this.#nextRead = undefined;
      return this.#read();
    });
    return this.#nextRead;
  }

  /**
   * Appends the entry that `decide` gives for the latest history, if any. If another writer got there first, `decide` is
   * called again with their records added. So no record rests on an outdated view, and no lock is needed.
   */
  write(now: Clock, decide: (history: History) => Entry | undefined): Promise<JournalRecord | undefined> {
    const { history, journal } = this;
    return this.#inTurn(async () => {
      for (let entry = decide(history); entry; entry = decide(history)) {
        const seq = history.length + 1;
        const record: JournalRecord = { v: FORMAT_VERSION, seq, at: new Date(now()).toISOString(), ...entry };
        checkShape(record);
        if (!journal || (await stored(() => journal.append(record)))) {
          history.add(record);
          return record;
        }
        await this.#read();
        if (history.length < seq) throw new HoldpointError("storage", "The journal has lost records while in use.");
      }
      return undefined;
    });
  }

  async #read(): Promise<void> {
    const { history, journal } = this;
    if (!journal) return;
    await stored(async () => {
      for (const record of await journal.read(history.length)) history.add(checkedRecord(record, history.length + 1));
    });
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.#queue.run(() =>
      task().catch((error) => {
        // The store may be repaired or replaced after a failure, so the next user must read it from the start.
        if (this.journal) ledgers.delete(this.journal);
        throw error;
      }),
    );
  }
}
