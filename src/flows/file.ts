/** A file of the user's. `flowFile` in holdpoint/node makes one from a path. */
export interface FlowFile {
  /** Its name in messages. It also distinguishes this file's records from others' in a journal. */
  readonly name: string;
  /** Its text as it is now, with any BOM. */
  read(): string | Promise<string>;
  /** Replaces the whole text, atomically. */
  write(text: string): void | Promise<void>;
  /** Reads what a workflow made. The path comes from the file's content, so it must be kept inside the project. */
  readOutput?(path: string): Output | Promise<Output>;
}

export type Output = { readonly text: string } | { readonly fault: "missing" | "outside" | "large" | "unreadable" };
