import type { Journal } from "./journal.ts";
import type { Pruned } from "./tombstone.ts";

export interface Run {
  /** What `--run` calls it. */
  readonly name: string;
  /** Where it is kept: its file, or its database's URL without the password. */
  readonly place: string;
  /** What tells it from the others in a list: its file, or its name. */
  readonly label: string;
  readonly journal: Journal;
}

/** Which runs are wanted. It lets a store leave out those that cannot match, and a store may give more. */
export interface Wanted {
  /** Those with an open request. */
  readonly waiting?: true;
  /** Those that hold this request. */
  readonly ref?: string;
  /** Pruned runs too, which are otherwise left out of a folder or a database. */
  readonly pruned?: true;
}

/** The runs in one place: a file, a folder or a database. */
export interface Runs {
  /** The place, fit to be printed. */
  readonly where: string;
  /** False if it can only ever be one run. */
  readonly many: boolean;
  /** The runs that are there now, by name. It rejects if the place is not there, which must not read as empty. */
  list(wanted?: Wanted): Promise<Run[]>;
  /** The run of this name, which need not have begun. */
  open(name: string): Run;
}

/** A run as it stood at one moment, from which it can be removed. */
export interface Removal {
  readonly liveRunner: boolean;
  /**
   * Puts a tombstone in place of the records, in one atomic step. If the run has been written to since that moment, or
   * has a live runner now, it changes nothing and resolves to false.
   */
  remove(pruned: Pruned): Promise<boolean>;
}
