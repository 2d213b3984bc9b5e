import { HoldpointError } from "../../error.ts";
import type { Json } from "../../json.ts";
import type { Path } from "../../spec/settings.ts";
import { eventsOf } from "./events.ts";
import { parseJson } from "./json.ts";
import { locator } from "./locate.ts";
import { fault, lineFinder, readSource, type Source } from "./source.ts";
import { parseYaml } from "./yaml.ts";

/** A JSON or YAML file, read as JSON data. */
export interface Document extends Source {
  readonly value: Json;
  /** The line of the value at a path, or of the nearest value around it. */
  lineOf(path: Path): number | undefined;
}

/** Reads a file, or stdin for `-`. */
export async function readDocument(path: string): Promise<Document> {
  return parseDocument(await readSource(path));
}

export function parseDocument(source: Source): Document {
  const value = source.text.trim() === "" ? null : (parseJson(source) ?? parseYaml(source));
  if (value === null) throw fault(source.name, undefined, "is empty. Write JSON or YAML in it.");
  let lineOf: Document["lineOf"] | undefined;
  return {
    ...source,
    value,
    lineOf(path) {
      lineOf ??= linesOf(source);
      return lineOf(path);
    },
  };
}

function linesOf(source: Source): Document["lineOf"] {
  try {
    const [offsetOf, lineAt] = [locator(source.text, eventsOf(source)), lineFinder(source.text)];
    return (path) => (offsetOf(path) < 0 ? undefined : lineAt(offsetOf(path)));
  } catch {
    // JSON that is nested too deep for the YAML parser has no lines to give.
    return () => undefined;
  }
}

/** Finding a line means parsing again, and the refusal of a file this long is not kept waiting for that. */
const QUICK_TO_PARSE = 512 * 1024;

/** Does something with the document's content, and gives any fault that it finds there its file and line. */
export async function within<Result>(document: Document, task: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await task();
  } catch (error) {
    throw placed(document, error);
  }
}

/** Puts the file and line in front of an error about the document's content. Other errors pass as they are. */
export function placed(document: Document, error: unknown): unknown {
  if (!(error instanceof HoldpointError) || (error.code !== "invalid" && error.code !== "limit")) return error;
  const slow = error.code === "limit" && document.text.length > QUICK_TO_PARSE;
  return fault(
    document.name,
    error.path?.length && !slow ? document.lineOf(error.path) : undefined,
    error.message,
    error.code,
  );
}
