import { Queue } from "../common/queue.ts";
import type { Journal } from "../journal/journal.ts";
import { stored } from "../journal/outage.ts";
import type { JournalRecord } from "../journal/record.ts";

/** Notes that the server keeps for itself, in a log that all of an inbox's servers share. `apply` sees each once, in order. */
export class Notebook<Note extends object> {
  readonly #journal: Journal;
  readonly #apply: (note: Note) => void;
  readonly #queue = new Queue();
  #length = 0;
  #nextRead: Promise<void> | undefined;

  constructor(journal: Journal, apply: (note: Note) => void) {
    this.#journal = journal;
    this.#apply = apply;
  }

  /** Reads new notes. Callers who ask before the read has begun share it. */
  refresh(): Promise<void> {
    this.#nextRead ??= this.#queue.run(() => {
      this.#nextRead = undefined;
      return this.#read();
    });
    return this.#nextRead;
  }

  /** Adds the note that `decide` gives once it has seen all before it. Gives false if `decide` gave none. */
  write(decide: () => Note | undefined): Promise<boolean> {
    return this.#queue.run(async () => {
      for (;;) {
        await this.#read();
        const note = decide();
        if (!note) return false;
        const record = { v: 2, seq: this.#length + 1, at: new Date().toISOString(), type: "note", note };
        if (!(await stored(() => this.#journal.append(record as unknown as JournalRecord)))) continue;
        this.#take(note);
        return true;
      }
    });
  }

  async #read(): Promise<void> {
    for (const record of await stored(() => this.#journal.read(this.#length))) this.#take(Reflect.get(record, "note"));
  }

  #take(note: Note): void {
    this.#length++;
    this.#apply(note);
  }
}
