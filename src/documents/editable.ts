import type { ParsedNode } from "yaml";
import { MAX_BYTES } from "../common/limits.ts";
import { fault, type Source } from "./source.ts";
import type { Scalar, Tree } from "./tree.ts";
import { parseYaml } from "./yaml-syntax.ts";
import { yamlTree } from "./yaml-tree.ts";

/** Lower than the limit for a spec, since a flow puts the file's values inside its own specs and results. */
export const MAX_EDITABLE_DEPTH = 24;

/** A file that other programs also read and write. Its numbers are read as standard YAML, so that all agree on them. */
export interface Editable extends Source {
  readonly root: Tree;
}

/** Reads a file that `edited` can change. JSON is read as YAML here, so that one editor serves both. */
export function parseEditable(source: Source): Editable {
  const { contents, error } = parseYaml(source, MAX_EDITABLE_DEPTH);
  if (error) throw fault(source, error.offset, `does not parse (${error.cause}). Correct it.`);
  return { ...source, root: editableTree(source, contents) };
}

export function editableTree(source: Source, contents: ParsedNode | null): Tree {
  return yamlTree(source, contents, {
    maxDepth: MAX_EDITABLE_DEPTH,
    depthCode: "invalid",
    // In proportion to the text, since `salvage` reads each entry of a damaged file separately.
    maxSize: Math.min(MAX_BYTES, 64 * source.text.length + 65536),
    scalar: ({ value, source: text }) =>
      typeof value === "number" && !Number.isFinite(value) ? text : (value as Scalar),
  });
}
