import { HoldpointError, messageOf } from "../error.ts";
import { invalid } from "../spec/issues.ts";
import { History } from "./history.ts";
import type { Journal } from "./journal.ts";
import { type Entry, FORMAT_VERSION, type JournalRecord } from "./record.ts";
import { checkShape } from "./record-shape.ts";

export type Clock = () => Date | number;

/** A store may fail in any way it likes. Callers see one code. */
export async function stored<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (cause) {
    if (cause instanceof HoldpointError) throw cause;
    throw new HoldpointError("storage", `The journal cannot be used: ${messageOf(cause)}`, { cause });
  }
}

/** A path in its place, or nothing, must not read as a journal with nothing pending. */
export function checkedJournal(journal: Journal): Journal {
  if (typeof journal?.read === "function") return journal;
  throw invalid(["journal"], "is missing. Pass one, such as memoryJournal() or fileJournal(path).");
}

const ledgers = new WeakMap<Journal, Ledger>();

/** A journal and its history, kept in step. With no journal, the history alone. */
export class Ledger {
  readonly history = new History();
  readonly journal: Journal | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #nextRead: Promise<void> | undefined;

  constructor(journal?: Journal) {
    this.journal = journal;
  }

  /** Up to date, having read only what is new since this journal was last used. */
  static async open(journal: Journal): Promise<Ledger> {
    const ledger = ledgers.get(journal) ?? new Ledger(checkedJournal(journal));
    await ledger.adopt();
    return ledger;
  }

  /** Catches up, and from then on stands for the journal in place of any earlier ledger. */
  adopt(): Promise<void> {
    if (this.journal) ledgers.set(this.journal, this);
    return this.refresh();
  }

  /** Callers share a read that has not begun, or a thousand open requests would each poll the store. */
  refresh(): Promise<void> {
    this.#nextRead ??= this.#inTurn(() => {
      this.#nextRead = undefined;
      return this.#read();
    });
    return this.#nextRead;
  }

  /**
   * Appends what `decide` makes of the history, if anything. If another writer got there first, it decides again on
   * what they wrote, so no record ever rests on an outdated view. This is all the atomicity that holdpoint needs.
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
      for (const record of await journal.read(history.length)) history.add(record);
    });
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    // After a failure the store may be mended or replaced, so the next user reads it from the start.
    this.#queue = result.catch(() => this.journal && ledgers.delete(this.journal));
    return result;
  }
}
