import type { HoldpointError } from "../common/error.ts";
import type { Json } from "../common/json.ts";
import { invalid } from "../common/messages.ts";
import { Queue } from "../common/queue.ts";
import { History, type Request, type Step, withoutSpec } from "./history.ts";
import type { Journal, Page } from "./journal.ts";
import { appendThroughOutage, retried, stored } from "./outage.ts";
import { payloadSize } from "./payload.ts";
import { type AnswerEntry, type Entry, type JournalRecord, versionOf } from "./record.ts";
import { checkedRecord, checkShape, damagedRecord } from "./record-shape.ts";

export type Clock = () => Date | number;

/** Refuses a path or a missing value, which would otherwise look like a journal with nothing pending. */
export function checkedJournal(journal: Journal): Journal {
  if (typeof journal?.read === "function") return journal;
  throw invalid(["journal"], "is missing. Pass one, such as memoryJournal() or fileJournal(path).");
}

/** The time that deadlines and grants go by: the store's, if it has a clock, and otherwise the caller's. */
export async function timeOf(journal: Journal | undefined, now: Clock): Promise<number> {
  return journal?.now ? retried(journal, () => stored(async () => Number(await journal.now?.()))) : Number(now());
}

/** How much of a journal is asked for at a time. */
const PAGE_BYTES = 1024 * 1024;
/** A payload above this size is left in the store, and read again when it is needed. */
const LARGE_BYTES = 16 * 1024;

/** Whoever writes one of these gains a sole right, and two rivals could write the very same text. */
const CONTESTED: readonly Entry["type"][] = ["step-started", "delivered"];

/** How much of the large answers and results a run holds from reading its journal until it replays them. */
const REPLAY_BYTES = 32 * 1024 * 1024;

/** Sees each record that is read. `rereadable` says that the store can give it again without all that follow it. */
type OnRecord = (record: JournalRecord, rereadable: boolean) => void;

const ledgers = new WeakMap<Journal, Ledger>();

/** A journal together with its history, which it keeps up to date. Without a journal, records stay in memory. */
export class Ledger {
  readonly history = new History();
  readonly journal: Journal | undefined;
  readonly #queue = new Queue();
  #nextRead: Promise<void> | undefined;
  readonly #onRecord: OnRecord | undefined;
  /** Whether the store reads in pages. One that does not would give the rest of the journal for each record reread. */
  #paged = false;
  /** Until the first read has ended, the refs of the requests whose large specs it has passed over. */
  #passedOver: string[] | undefined = [];
  /** Tells the history's last record from one that has taken its place. */
  #lastMark: unknown[] | undefined;
  /** By `seq`, the large records that are held for a replay, and how many more bytes of them may be. */
  #held: { readonly records: Map<number, JournalRecord>; room: number } | undefined;

  constructor(journal?: Journal, onRecord?: OnRecord) {
    this.journal = journal;
    this.#onRecord = onRecord;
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
    return this.#write(async () => {
      const entry = decide(this.history);
      return entry && { entry, time: now() };
    });
  }

  /** `write`, for a record that depends on the time. `decide` is given the time that the record will carry. */
  writeTimed(now: Clock, decide: (time: number) => Entry | undefined): Promise<JournalRecord | undefined> {
    return this.#write(async () => {
      const time = await timeOf(this.journal, now);
      const entry = decide(time);
      return entry && { entry, time };
    });
  }

  #write(decide: () => Promise<{ entry: Entry; time: Date | number } | undefined>): Promise<JournalRecord | undefined> {
    const { history, journal } = this;
    return this.#inTurn(async () => {
      for (let next = await decide(); next; next = await decide()) {
        const { entry, time } = next;
        const seq = history.length + 1;
        const nonce = journal &&
          CONTESTED.includes(entry.type) && { nonce: crypto.getRandomValues(new Uint32Array(2)).join("-") };
        const record: JournalRecord = {
          v: versionOf(entry),
          seq,
          at: new Date(time).toISOString(),
          ...entry,
          ...nonce,
        };
        checkShape(record);
        // A deadline may pass, or a grant run out, while the store is down.
        const stillRight = async (): Promise<boolean> => (await decide())?.entry.type === entry.type;
        const won = !journal || (await appendThroughOutage(journal, record, stillRight));
        if (won) {
          history.add(record, this.#isLarge(record));
          this.#lastMark = markOf(record);
          return record;
        }
        await this.#read();
        if (won === false && history.length < seq) throw lostRecord(seq - 1);
      }
      return undefined;
    });
  }

  /** What answered a request: no value if nothing has or it was a secret, and an input if it edited a tool call. */
  async answerTo({ reply, record }: Request): Promise<Pick<AnswerEntry, "value" | "input">> {
    return reply?.unloaded ? this.reread(reply.unloaded, { type: "answer", ref: record.ref }) : (reply ?? {});
  }

  /** A copy of a finished step's result. */
  async resultOf({ result, unloaded, start }: Step): Promise<Json | undefined> {
    return unloaded ? (await this.reread(unloaded, { type: "step-done", start })).result : structuredClone(result);
  }

  /**
   * Holds the large answers and results that are read from now on, up to a limit, so that a replay need not read them
   * twice. Each is let go when it is used, and the rest by the function that this gives.
   */
  holdForReplay(): () => void {
    this.#held = { records: new Map(), room: REPLAY_BYTES };
    return () => {
      this.#held = undefined;
    };
  }

  /** Reads one record from the store again. It must still have the `expected` members. */
  reread<const Expected extends Partial<Entry> & Pick<Entry, "type">>(
    seq: number,
    expected: Expected,
  ): Promise<JournalRecord & Pick<Expected, "type">> {
    return retried(this.journal as Journal, () => this.#inTurn(() => this.#reread(seq, expected)));
  }

  async #reread<Found>(seq: number, expected: object): Promise<Found> {
    const held = this.#held?.records.get(seq);
    this.#held?.records.delete(seq);
    const found = held ?? (await stored(async () => this.journal?.read(seq - 1, { bytes: 1 })))?.[0];
    const record = checkedRecord(found ?? {}, seq);
    if (Object.entries(expected).every(([name, value]) => Reflect.get(record, name) === value)) return record as Found;
    throw damagedRecord(seq, "is not what it was when it was first read");
  }

  async #read(): Promise<void> {
    const { history, journal } = this;
    if (!journal) return;
    await stored(async () => {
      // The last known record is read again, since a journal that was emptied or begun anew may have nothing after it.
      for (let more = true, known = Math.min(history.length, 1); more; known = 0) {
        const page: Page = { bytes: PAGE_BYTES };
        const records = await journal.read(history.length - known, page);
        if (known && JSON.stringify(markOf(records[0])) !== JSON.stringify(this.#lastMark))
          throw lostRecord(history.length);
        this.#paged = page.more !== undefined;
        more = page.more === true && records.length > 0;
        records.slice(known).forEach((record) => {
          this.#add(checkedRecord(record, history.length + 1), more);
        });
      }
    });
    for (const ref of this.#passedOver ?? []) {
      const request = history.requests.get(ref);
      if (request?.state === "open") request.record = await this.#reread(request.record.seq, { type: "request", ref });
    }
    this.#passedOver = undefined;
  }

  #add(record: JournalRecord, more: boolean): void {
    const large = this.#isLarge(record);
    // A later page may close this request, and any number may have been open at once. Nobody looks at the history before
    // its first read has ended, so the specs that are still needed can be fetched then.
    if (record.type === "request" && large && more && this.#passedOver) {
      this.history.add(withoutSpec(record));
      this.#passedOver.push(record.ref);
    } else this.history.add(record, large);
    this.#lastMark = markOf(record);
    if (large && record.type !== "request" && this.#held) {
      this.#held.room -= payloadSize(record, this.#held.room);
      if (this.#held.room >= 0) this.#held.records.set(record.seq, record);
    }
    this.#onRecord?.(record, this.#paged);
  }

  #isLarge(record: JournalRecord): boolean {
    return this.#paged && payloadSize(record, LARGE_BYTES) > LARGE_BYTES;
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

/** Enough of a record to know it again, without its payload. A store can give anything, so nothing is assumed. */
function markOf(record: Partial<JournalRecord & { ref: string }> | undefined): unknown[] {
  return [record?.seq, record?.at, record?.type, record?.ref, record?.nonce];
}

function lostRecord(seq: number): HoldpointError {
  const problem = "is gone, as the journal lost its records or was begun anew while in use";
  return damagedRecord(seq, problem, "Restore it from a copy, or run again to start from what it holds now.");
}
