import { isMap, type YAMLMap } from "yaml";
import { HoldpointError } from "../../index.ts";
import { type Document, fault, quoted, readDocument } from "./read.ts";
import { addition, type Page, replacement } from "./splice.ts";
import { membersOf, type Scalar, spelling, type Tree } from "./tree.ts";

/** Sets one member of a map, which is added if it is not there. */
export interface Change {
  readonly map: Tree;
  readonly key: string;
  readonly value: Scalar;
}

/**
 * The document's text with these values set and every other byte as it was. The result is read back, and refused
 * unless it differs in exactly those values: through an anchor, one edit could change many.
 */
export function edited(document: Document, wanted: readonly Change[]): string {
  const changes = wanted
    .map((change) => ({ ...change, key: spelling(change.map, change.key) }))
    .filter(({ map, key, value }) => membersOf(map)?.get(key)?.value !== value);
  const [first] = changes;
  if (!first) return document.text;
  const shared = changes.find(({ map }) => !isMap(map.node));
  const eol = /\r\n?|\n/.exec(document.text)?.[0] ?? "\n";
  for (const wary of shared ? [] : [false, true]) {
    const text = spliced({ text: document.text, eol, wary }, changes);
    if (readsAs(text, canonical(document.root, changes))) return text;
  }
  const { map, key } = shared ?? first;
  throw fault(
    document,
    map.offset,
    `${quoted(key)} cannot be set without changing other values, so nothing was written. Write out what this entry shares through an anchor.`,
  );
}

function spliced(page: Page, changes: readonly Change[]): string {
  const splices = changes.map(({ map, key, value }, index) => {
    const node = map.node as YAMLMap.Parsed;
    const pair = membersOf(map)?.get(key)?.pair;
    const first = changes.findIndex((change) => change.map === map) === index;
    const splice = pair ? replacement(page, node, pair, value) : addition(page, node, key, value, first);
    // Where several meet at one place, the innermost comes first.
    return { ...splice, rank: pair ? Number.MAX_SAFE_INTEGER : node.range[0] };
  });
  let [text, at] = ["", 0];
  for (const splice of splices.sort((a, b) => a.from - b.from || b.rank - a.rank)) {
    text += page.text.slice(at, splice.from) + splice.text;
    at = splice.to;
  }
  return text + page.text.slice(at);
}

function readsAs(text: string, expected: string): boolean {
  try {
    return canonical(readDocument({ name: "", text }).root, []) === expected;
  } catch (error) {
    if (error instanceof HoldpointError && error.code === "invalid") return false;
    throw error;
  }
}

function canonical(tree: Tree, changes: readonly Change[]): string {
  if (Array.isArray(tree.value)) return `[${tree.value.map((item) => canonical(item, changes)).join()}]`;
  const members = membersOf(tree);
  if (!members) return JSON.stringify(tree.value);
  const texts = new Map(Array.from(members, ([key, each]) => [key, canonical(each, changes)]));
  for (const { map, key, value } of changes) if (map === tree) texts.set(key, JSON.stringify(value));
  const entries = Array.from(texts, ([key, text]) => `${JSON.stringify(key)}:${text}`);
  return `{${entries.sort().join()}}`;
}
