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
  release(): Promise<void>;
}
