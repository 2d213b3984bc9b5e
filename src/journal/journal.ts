import type { JournalRecord } from "./record.ts";

/** Where one run's records are kept. A store keeps order and settles races, and knows nothing of what records mean. */
export interface Journal {
  /** The records whose `seq` is above `after`, in order, as they were appended. */
  read(after: number): Promise<JournalRecord[]>;

  /**
   * Adds the record if its `seq` is the next one, and resolves to true once it is durable. If another record already
   * has that `seq`, adds nothing and resolves to false. Of any number of racing writers, exactly one wins.
   */
  append(record: JournalRecord): Promise<boolean>;

  /** Takes the lease, or resolves to undefined while a live runner holds it. Appending needs no lease. */
  lease(): Promise<Lease | undefined>;
}

export interface Lease {
  release(): Promise<void>;
}
