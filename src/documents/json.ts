import { printParseErrorCode, visit } from "jsonc-parser";
import { MAX_DEPTH } from "../common/limits.ts";
import { scalarOf } from "./scalar.ts";
import { fault, type Source } from "./source.ts";
import { repeatedKey, type Tree, tooDeep } from "./tree.ts";

const FIX = "Use double quotes, close each bracket, and leave no comment, trailing comma or code fence.";
const NOT_JSON = Symbol();

/**
 * Reads strict JSON. Other text gives undefined, or an error if the file is named `.json`.
 * `JSON.parse` would give no positions, round long numbers and silently drop a repeated key.
 */
export function jsonTree(source: Source): Tree | undefined {
  const top: Tree[] = [];
  const open: (Tree[] | Map<string, Tree>)[] = [top];
  let [key, keyOffset] = ["", 0];

  function add(value: Tree["value"], offset: number): void {
    const parent = open.at(-1);
    if (Array.isArray(parent)) parent.push({ value, offset });
    else if (parent?.has(key)) throw repeatedKey(source, keyOffset, key);
    else parent?.set(key, { value, offset: keyOffset });
  }

  function begin(value: Tree[] | Map<string, Tree>, offset: number): void {
    add(value, offset);
    if (open.push(value) > 2 * MAX_DEPTH) throw fault(source, offset, tooDeep(MAX_DEPTH), "limit");
  }

  try {
    visit(
      source.text,
      {
        onObjectBegin: (offset) => begin(new Map(), offset),
        onArrayBegin: (offset) => begin([], offset),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty(name, offset) {
          [key, keyOffset] = [name, offset];
        },
        onLiteralValue: (value, offset, length) =>
          add(typeof value === "number" ? scalarOf(source.text.slice(offset, offset + length), true) : value, offset),
        onError(code, offset) {
          if (!/\.json$/i.test(source.name)) throw NOT_JSON;
          const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
          const at = Math.min(offset, source.text.trimEnd().length);
          throw fault(source, at, `not valid JSON: ${cause.toLowerCase()}.\n${FIX}`);
        },
      },
      { disallowComments: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (error === NOT_JSON) return undefined;
    throw error;
  }
  return top[0];
}
