import { isMap, isScalar } from "yaml";
import { HoldpointError } from "../common/error.ts";
import { editableTree, MAX_EDITABLE_DEPTH, parseEditable } from "./editable.ts";
import type { Source } from "./source.ts";
import { membersOf, type Tree } from "./tree.ts";
import { parseYaml, pastedCause } from "./yaml-syntax.ts";

/** What did not parse. Without a key, it is a stretch of text that could not be named. */
interface Unparsed {
  readonly key?: string | undefined;
  readonly offset: number;
  readonly cause?: string | undefined;
}

export interface Salvage {
  readonly root: Tree;
  readonly lost: readonly Unparsed[];
}

const ENTRY_START = /^(?=\ufeff?["']?[\p{L}_][^:\r\n]*:)/mu;

/** Reads a map, or as many of its top-level entries as still parse. */
export function salvage(source: Source): Salvage {
  const root = attempt(() => parseEditable(source).root);
  if (root && membersOf(root)) return { root, lost: [] };
  return /^\s*\{/.test(source.text) ? upToError(source) : entryByEntry(source);
}

/** Each entry is parsed alone, so that one unclosed quote does not take the rest of the file with it. */
function entryByEntry({ name, text }: Source): Salvage {
  const members = new Map<string, Tree>();
  const seen = new Set<string>();
  const lost: Unparsed[] = [];
  let offset = 0;
  for (const entry of text.split(ENTRY_START)) {
    const tree = attempt(() => parseEditable({ name, text: entry }).root);
    const found = membersOf(tree);
    if (!found && tree?.value !== null) {
      const { error } = parseYaml({ name, text: entry }, MAX_EDITABLE_DEPTH);
      const key = /^\ufeff?["']?([\p{L}\d_-]+)["']?:/u.exec(entry)?.[1];
      // An unclosed quote is noticed only where the entry ends, which is the next one's line.
      const within = Math.min(error?.offset ?? 0, entry.trimEnd().length);
      lost.push({ key, offset: offset + within, cause: error?.cause ?? pastedCause(entry, 0) });
    }
    for (const [key, value] of found ?? []) {
      // Of two values for one key, neither can be trusted.
      if (seen.has(key)) lost.push({ key, offset, cause: "it is given twice" });
      members.set(key, shifted(value, offset));
      seen.add(key);
    }
    offset += entry.length;
  }
  for (const { key } of lost) if (key) members.delete(key);
  // Entries that each parse alone can still be wrong together, as when there are two documents.
  if (lost.length === 0 && members.size > 0)
    lost.push(parseYaml({ name, text }, MAX_EDITABLE_DEPTH).error ?? { offset: 0 });
  return { root: { value: members, offset: 0 }, lost };
}

/** Keeps the members before the first error. In JSON, unlike YAML, no line shows where the next member starts. */
function upToError(source: Source): Salvage {
  const { contents, error, unread } = parseYaml(source, MAX_EDITABLE_DEPTH);
  const offset = error?.offset ?? 0;
  const empty: Tree = { value: new Map(), offset: 0 };
  if (!isMap(contents)) return { root: empty, lost: [error ?? { offset }] };
  // A number that ends where the text does may have lost digits.
  const cut = contents.items.findIndex(({ value }) => !value || value.range[1] >= offset);
  const broken = cut < 0 ? [] : contents.items.splice(cut);
  const lost = broken.map(({ key }, index) => ({
    key: isScalar(key) ? key.source : undefined,
    ...(index === 0 && error ? error : { offset: key.range[0] }),
  }));
  const root = attempt(() => editableTree(source, contents)) ?? empty;
  const rest = unread === undefined ? [] : [{ offset: unread }];
  return { root, lost: [...(lost.length > 0 ? lost : [error ?? { offset }]), ...rest] };
}

function shifted(tree: Tree, by: number): Tree {
  const members = membersOf(tree);
  const value = members ? new Map(Array.from(members, ([key, each]) => [key, shifted(each, by)])) : tree.value;
  return { value, text: tree.text, offset: tree.offset + by };
}

function attempt(read: () => Tree): Tree | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof HoldpointError && error.code === "invalid") return undefined;
    throw error;
  }
}
