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

/** A run whose handle is made when it is first used, since a list of thousands may be wanted only for its names. */
export function lazyRun(names: Omit<Run, "journal">, open: () => Journal): Run {
  let journal: Journal | undefined;
  return {
    ...names,
    get journal(): Journal {
      journal ??= open();
      return journal;
    },
  };
}

/** Which runs are wanted. It lets a store leave out those that cannot match, and a store may give more. */
export interface Wanted {
  /** Those with an open request. */
  readonly waiting?: true;
  /** With `waiting`: the caller reads the others later, so a store may leave one out without having verified it. */
  readonly unverified?: true;
  /** Those that hold this request. */
  readonly ref?: string;
  /** Pruned runs too, which are otherwise left out of a folder or a database. */
  readonly pruned?: true;
  /** A place that has not been made yet has no runs, and is no error. */
  readonly orNone?: true;
}

/** Is told what happens to the runs in one place. */
export interface RunsListener {
  /** This run may have been begun, written to or removed. */
  changed(run: Run): void;
  /** The store cannot tell just now, or with no error, can again. What changed meanwhile is then told. */
  failing(error?: Error): void;
}

export interface RunsWatch {
  /** Every change from this moment on is told. It never rejects. */
  readonly ready: Promise<void>;
  stop(): void;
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
  /** Watches every run, those to come too, and keeps the process alive meanwhile. A place that lacks this is polled. */
  watch?(listener: RunsListener): RunsWatch;
  /** A log of the inbox server's own, which is kept beside the runs and is never listed among them. */
  notebook?(name: string): Journal;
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
