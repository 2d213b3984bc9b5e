import { type Document, loadDocument, withLine } from "../../documents/document.ts";
import { readSource } from "./source.ts";

export type { Document };

/** Reads a JSON or YAML file, or stdin for `-`. */
export async function readDocument(path: string): Promise<Document> {
  return loadDocument(await readSource(path));
}

/** Runs a task that uses the document's content. An error about that content gets the file's name and the line. */
export async function within<Result>(document: Document, task: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await task();
  } catch (error) {
    throw withLine(document, error);
  }
}
