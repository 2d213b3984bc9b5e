/** A file of the user's. `flowFile` in holdpoint/node makes one from a path. */
export interface FlowFile {
  /** Names it in messages, and tells it from other files in a journal. */
  readonly name: string;
  /** Its text as it is now, with any BOM. */
  read(): string | Promise<string>;
  /** Replaces all of it, or none. */
  write(text: string): void | Promise<void>;
  /** Reads what a workflow made. The path comes from the file's content, so it must be kept inside the project. */
  readOutput?(path: string): Output | Promise<Output>;
}

export type Output = { readonly text: string } | { readonly fault: "missing" | "outside" | "large" | "unreadable" };
