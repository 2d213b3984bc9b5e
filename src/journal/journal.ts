import type { HoldpointError } from "../common/error.ts";
import type { JournalRecord } from "./record.ts";

/** Where one run's records are kept. A store keeps order and settles races, and knows nothing of what records mean. */
export interface Journal {
  /** The records whose `seq` is above `after`, in order, as they were appended. A store may ignore `page`. */
  read(after: number, page?: Page): Promise<JournalRecord[]>;

  /**
   * Adds the record if its `seq` is the next one, and resolves to true once it is durable. If another record already
   * has that `seq`, adds nothing and resolves to false. Of any number of racing writers, exactly one wins.
   */
  append(record: JournalRecord): Promise<boolean>;

  /** Takes the lease, or resolves to undefined while a live runner holds it. Appending needs no lease. */
  lease(): Promise<Lease | undefined>;

  /**
   * Calls back whenever the journal may have changed, until the function that it returns is called. It may call back
   * with an error to say that it cannot tell just now. A store that lacks this method is polled.
   */
  watch?(changed: (error?: HoldpointError) => void): () => void;

  /** The time on the store's own server, in milliseconds. With it, deadlines and grants go by that clock. */
  now?(): Promise<number>;

  /** Present on a journal that an inbox server keeps. A wrapper must pass it on. */
  readonly inbox?: RemoteInbox | undefined;
}

/** The records that only an inbox server may write. Each of these asks it to, and gives false if the request is closed. */
export interface RemoteInbox {
  answer(ref: string, reply: object): Promise<boolean>;
  /** Has the request expire, or be covered by a grant, if that is due. */
  review(ref: string): Promise<boolean>;
  withdraw(ref: string, note: string | undefined): Promise<boolean>;
  revoke(grant: string, note: string | undefined): Promise<void>;
  /** The address at which a person answers a request. It signs nobody in. */
  pageOf(ref: string): string;
}

/**
 * Lets a read stop early, so that a long journal is never in memory whole. It is an argument of `read`, and not a method
 * of its own, so that a wrapper which replaces `read` sees every record.
 */
export interface Page {
  /** The store may stop once it has at least one record, and about this many bytes of them. */
  readonly bytes: number;
  /** Set by a store that honours `bytes`: true if more records may follow, and false at the journal's end. */
  more?: boolean;
}

export interface Lease {
  /** May be called again, after a failure too. */
  release(): Promise<void>;

  /**
   * For a lease that lapses without a heartbeat, which a step can starve. Keeps it for as long as this runner lives, until
   * the function that it gives is called. It is used around a step that another runner would repeat without asking.
   */
  pin?(): Promise<() => void>;
}
