import { isMap, type YAMLMap } from "yaml";
import { HoldpointError } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import { type Editable, parseEditable } from "./editable.ts";
import { fault } from "./source.ts";
import { addition, replacement, type Target } from "./splice.ts";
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
export function edited(document: Editable, wanted: readonly Change[]): string {
  const changes = wanted
    .map((change) => ({ ...change, key: spelling(change.map, change.key) }))
    .filter(({ map, key, value }) => membersOf(map)?.get(key)?.value !== value);
  const [first] = changes;
  if (!first) return document.text;
  const shared = changes.find(({ map }) => !isMap(map.node));
  const eol = /\r\n?|\n/.exec(document.text)?.[0] ?? "\n";
  for (const safeOnly of shared ? [] : [false, true]) {
    const text = spliced({ text: document.text, eol, safeOnly }, changes);
    if (readsAs(text, canonical(document.root, changes))) return text;
  }
  const { map, key } = shared ?? first;
  throw fault(
    document,
    map.offset,
    `${quote(key)} cannot be set without changing other values, so nothing was written. Write out what this entry shares through an anchor.`,
  );
}

function spliced(target: Target, changes: readonly Change[]): string {
  const splices = changes.map(({ map, key, value }, index) => {
    const node = map.node as YAMLMap.Parsed;
    const pair = membersOf(map)?.get(key)?.pair;
    const first = changes.findIndex((change) => change.map === map) === index;
    const splice = pair ? replacement(target, node, pair, value) : addition(target, node, key, value, first);
    // When several splices start at one offset, the one for the innermost map goes first.
    return { ...splice, rank: pair ? Number.MAX_SAFE_INTEGER : node.range[0] };
  });
  let [text, at] = ["", 0];
  for (const splice of splices.sort((a, b) => a.from - b.from || b.rank - a.rank)) {
    text += target.text.slice(at, splice.from) + splice.text;
    at = splice.to;
  }
  return text + target.text.slice(at);
}

function readsAs(text: string, expected: string): boolean {
  try {
    return canonical(parseEditable({ name: "", text }).root, []) === expected;
  } catch (error) {
    if (error instanceof HoldpointError && error.code === "invalid") return false;
    throw error;
  }
}

/** The tree with the changes applied, as text that compares equal whatever the order of its keys. */
function canonical(tree: Tree, changes: readonly Change[]): string {
  // An alias shares its anchor's tree, and must keep the values that it had.
  const own = tree.node ? changes : [];
  if (Array.isArray(tree.value)) return `[${tree.value.map((item) => canonical(item, own)).join()}]`;
  const members = membersOf(tree);
  if (!members) return JSON.stringify(tree.value);
  const texts = new Map(Array.from(members, ([key, each]) => [key, canonical(each, own)]));
  for (const { map, key, value } of own) if (map === tree) texts.set(key, JSON.stringify(value));
  const entries = Array.from(texts, ([key, text]) => `${JSON.stringify(key)}:${text}`);
  return `{${entries.sort().join()}}`;
}
