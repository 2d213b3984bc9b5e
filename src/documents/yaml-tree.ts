import {
  type Alias,
  isAlias,
  isMap,
  isScalar,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
  type Scalar as YamlScalar,
} from "yaml";
import type { ErrorCode } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import { fault, type Source } from "./source.ts";
import { membersOf, repeatedKey, type Scalar, type Tree, tooDeep } from "./tree.ts";

/** What differs between reading a spec and reading a flow's file. */
export interface YamlRules {
  readonly maxDepth: number;
  readonly depthCode: ErrorCode;
  /** How far aliases may expand the document, counted in values and characters. */
  readonly maxSize: number;
  /** Refuses a value that carries any other tag. Without it, tags are ignored. */
  readonly tags?: RegExp;
  scalar(node: YamlScalar.Parsed): Scalar;
  /** Changes a map's members, once all of them have been read. */
  adjust?(map: Map<string, Tree>): void;
  /** The items that were hidden from the parser, if any follow the item of a `[…]` list that ends at this offset. */
  itemsAfter?(end: number): Tree[] | undefined;
}

/** Resolves aliases and merges, and refuses repeated keys, cycles and anything over the limits. */
export function yamlTree(source: Source, contents: ParsedNode | null, rules: YamlRules): Tree {
  /** An anchor maps to undefined while its own value is being read. */
  const anchors = new Map<string, { tree: Tree; size: number; height: number } | undefined>();
  let [size, deepest] = [0, 0];

  function reach(depth: number, offset: number): void {
    if (depth > rules.maxDepth) throw fault(source, offset, tooDeep(rules.maxDepth), rules.depthCode);
    deepest = Math.max(deepest, depth);
  }

  function walk(node: ParsedNode | null, depth: number): Tree {
    if (!node) return { value: null, offset: 0 };
    if (isAlias(node)) return resolve(node, depth);
    const [offset] = node.range;
    if (node.tag && rules.tags?.test(node.tag) === false)
      throw fault(source, offset, `YAML reads ${quote(node.tag)} as a tag. Put quotes around the value.`);
    if (node.anchor) anchors.set(node.anchor, undefined);
    const [sizeBefore, deepestBefore] = [size++, deepest];
    deepest = 0;
    reach(depth, offset);
    let tree: Tree;
    if (isScalar(node)) {
      size += node.source.length;
      const value = rules.scalar(node);
      tree = { value, text: value === null ? undefined : node.source, offset, node };
    } else {
      const value = isMap(node) ? members(node, depth + 1) : items(node, depth + 1);
      tree = { value, offset, node };
    }
    if (node.anchor) anchors.set(node.anchor, { tree, size: size - sizeBefore, height: deepest - depth });
    deepest = Math.max(deepest, deepestBefore);
    return tree;
  }

  /** An alias shares its anchor's tree, so an expansion is measured without being built. */
  function resolve({ source: name, range: [offset] }: Alias.Parsed, depth: number): Tree {
    const [target, alias] = [anchors.get(name), quote(`*${name}`)];
    if (!anchors.has(name))
      throw fault(source, offset, `YAML reads ${alias} as an alias. Define it above, or put quotes around the value.`);
    if (!target) {
      const message = `is nested over the limit, since the alias ${alias} is inside its own value. Remove the cycle.`;
      throw fault(source, offset, message, rules.depthCode);
    }
    size += target.size;
    if (size > rules.maxSize)
      throw fault(source, offset, "aliases expand it past the limit of 4 MiB. Use fewer.", "limit");
    reach(depth + target.height, offset);
    return { ...target.tree, offset, node: undefined };
  }

  function items(list: YAMLSeq.Parsed, depth: number): Tree[] {
    const found: Tree[] = [];
    for (const item of list.items) {
      found.push(walk(item, depth));
      const hidden = list.flow && isScalar(item) ? rules.itemsAfter?.(item.range[1]) : undefined;
      for (const tree of hidden ?? []) {
        size += 1 + (tree.text ?? "null").length;
        found.push(tree);
      }
    }
    return found;
  }

  function members(map: YAMLMap.Parsed, depth: number): Map<string, Tree> {
    const found = new Map<string, Tree>();
    for (const pair of map.items) {
      const [keyTree, tree] = [walk(pair.key, depth), walk(pair.value, depth)];
      const key = isScalar(pair.key) ? pair.key.source : keyText(keyTree);
      const isMerge = key === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN";
      const merged = isMerge ? (Array.isArray(tree.value) ? tree.value : [tree]).map(membersOf) : [];
      if (isMerge && merged.every(Boolean)) {
        for (const [name, each] of merged.flatMap((other) => [...(other ?? [])]))
          if (!found.has(name)) found.set(name, { ...each, node: undefined, pair: undefined });
      } else if (found.get(key)?.pair) throw repeatedKey(source, keyTree.offset, key);
      else found.set(key, { value: tree.value, text: tree.text, node: tree.node, offset: keyTree.offset, pair });
    }
    rules.adjust?.(found);
    return found;
  }

  return walk(contents, 0);
}

/** A list or map that is used as a key, as text. YAML reads the unfilled `{{name}}` as a map whose key is the map `{name}`. */
function keyText(tree: Tree): string {
  if (Array.isArray(tree.value)) return `[${tree.value.map(keyText).join(", ")}]`;
  const members = membersOf(tree);
  if (!members) return tree.text ?? "null";
  return `{${Array.from(members, ([name, each]) => (each.value === null ? name : `${name}: ${keyText(each)}`)).join(", ")}}`;
}
