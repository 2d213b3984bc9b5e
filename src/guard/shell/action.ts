import type { Word } from "./word.ts";

/** The folders that the shell may be in at some point of a line. `undefined` stands for one that cannot be known. */
export type Folders = readonly (string | undefined)[];

interface Common {
  /** The part of the line that it comes from, as written. */
  readonly text: string;
  folders: Folders;
  /** What it would do cannot be known before it runs. */
  unknown?: boolean;
}

/** A simple command. It has no words where it only sets a variable or defines a function. */
export interface Run extends Common {
  readonly sort: "run";
  /** The `NAME=value` words before the program. */
  readonly assignments: readonly Word[];
  readonly words: readonly Word[];
  /** Other text that reaches it, such as its here-documents. */
  input?: readonly Word[];
  /** The command that runs this one, and which of its words this one starts at. */
  readonly wrapper?: { readonly run: Run; readonly at: number } | undefined;
  /** Set on a wrapper: its own words, without those of the command that it runs. */
  ownWords?: readonly Word[];
}

export interface Write extends Common {
  readonly sort: "write";
  readonly path: Word;
}

/** The use of a tool that is neither a shell nor an editor, or a piece of a call that could not be read. */
export interface Other extends Common {
  readonly sort: "other";
  /** What in it could name a file that it changes. */
  readonly words: readonly Word[];
}

/** One thing that a call would do. A policy judges each on its own. */
export type Action = Run | Write | Other;

/** The file system, as far as a policy needs it. Paths are absolute, with `/` between their parts. */
export interface Disk {
  readonly home: string;
  /** Where a path leads, through `..` and symbolic links, whether or not its end exists. */
  real(path: string): string;
  isFolder(path: string): boolean;
  /** The names in a folder. Empty if it cannot be read. */
  list(folder: string): readonly string[];
}
