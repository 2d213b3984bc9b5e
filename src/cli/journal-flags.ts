// Apart from where.ts, so that a command which is given no journal does not load the stores.

/** The flags of a command that writes. */
export const JOURNAL_FLAGS = {
  journal: { value: "WHERE", help: "Record it in a file, a folder, a database or an inbox." },
  run: { value: "NAME", help: "Which run, in a folder or a database." },
} as const;
