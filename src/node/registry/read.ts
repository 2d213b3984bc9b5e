import { loadDocument } from "../../documents/document.ts";
import { fileError, type Source } from "../../documents/source.ts";
import type { RegistryEntry } from "../../stops/checkpoints/registry.ts";
import { readSource } from "../document/source.ts";
import { dataRows } from "./data.ts";
import { idFaults } from "./ids.ts";
import type { Row } from "./row.ts";

/** Reads a JSON, YAML or Markdown registry, as the `registry` option takes it. A fault gets its file and line. */
export async function readRegistry(path: string): Promise<RegistryEntry[]> {
  const source = await readSource(path);
  const rows = await rowsOf(source);
  const [first] = idFaults(rows);
  if (first) throw fileError(source.name, first.row.line(), first.message);
  return rows.map(({ entry }) => entry);
}

export async function rowsOf(source: Source): Promise<Row[]> {
  // Imported late, since most users of `holdpoint/node` have no use for a Markdown parser.
  if (isMarkdown(source)) return (await import("./markdown.ts")).markdownRows(source);
  return dataRows(await loadDocument(source));
}

function isMarkdown({ name, text }: Source): boolean {
  if (/\.(?:json|ya?ml)$/i.test(name)) return false;
  return /\.(?:mdx?|markdown)$/i.test(name) || /-[ :]*\|[ :]*-/.test(text);
}
