import { HoldpointError } from "../common/error.ts";
import type { Json } from "../common/json.ts";
import type { Path } from "../common/messages.ts";
import { jsonTree } from "./json.ts";
import { fileError, lineFinder, type Source } from "./source.ts";
import { dataOf, membersOf, type Tree } from "./tree.ts";

/** A JSON or YAML file, read as JSON data. */
export interface Document extends Source {
  readonly value: Json;
  /** The line of the value at a path or, if there is no such value, of the nearest one around it. */
  lineOf(path: Path): number | undefined;
}

/** Like `parseDocument`, but loads the YAML library only if the text is not JSON, since loading it slows start-up. */
export async function loadDocument(source: Source): Promise<Document> {
  const tree = jsonTree(source);
  return tree ? documentOf(source, tree) : (await import("./parse.ts")).parseDocument(source);
}

export function documentOf(source: Source, root: Tree): Document {
  if (root.value === null) throw fileError(source.name, undefined, "is empty. Write JSON or YAML in it.");
  const lineAt = lineFinder(source.text);
  function lineOf(path: Path): number | undefined {
    let tree = root;
    for (const key of path) {
      const child = Array.isArray(tree.value) ? tree.value[Number(key)] : membersOf(tree)?.get(String(key));
      if (!child) break;
      tree = child;
    }
    return tree === root ? undefined : lineAt(tree.offset);
  }
  return { ...source, value: dataOf(root), lineOf };
}

/** Puts the file and line in front of an error about the document's content. Other errors are returned unchanged. */
export function withLine(document: Document, error: unknown): unknown {
  if (!(error instanceof HoldpointError) || (error.code !== "invalid" && error.code !== "limit")) return error;
  return fileError(document.name, document.lineOf(error.path ?? []), error.message, error.code);
}
