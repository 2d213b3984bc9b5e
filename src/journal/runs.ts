import type { Journal } from "./journal.ts";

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
