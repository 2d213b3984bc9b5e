// The YAML library spends about a kilobyte on each value. So the bulk of a long `[1, 2, 3, …]` is hidden from it behind
// spaces, which keep every offset, and is read here.
import { HoldpointError } from "../common/error.ts";
import { scalarOf } from "./scalar.ts";
import type { Source } from "./source.ts";
import type { Tree } from "./tree.ts";
import { parseYaml, UNTYPED } from "./yaml-syntax.ts";
import { type YamlRules, yamlTree } from "./yaml-tree.ts";

/** After a comma, many numbers or single words that each end in a comma, with one more to follow. */
const RUN = /,((?: ?-?\w[\w.+-]{0,63},){32,1000})(?= ?-?\w)/g;

/**
 * Reads a spec that has long one-line lists. Gives undefined if it has none, if anything is wrong with it, or if what
 * looked like a list is part of a text or a comment. It must then be read the ordinary way.
 */
export function readLongLists(source: Source, rules: YamlRules): Tree | undefined {
  /** The hidden runs, by the offset of the comma before each. */
  const runs = new Map<number, string>();
  const text = source.text.replace(RUN, (whole: string, run: string, offset: number) => {
    runs.set(offset, run);
    return ",".padEnd(whole.length);
  });
  if (runs.size === 0) return undefined;

  function itemsAfter(end: number): Tree[] | undefined {
    const run = runs.get(end);
    runs.delete(end);
    let offset = end;
    return run
      ?.slice(0, -1)
      .split(",")
      .map((written) => {
        const word = written.trimStart();
        const value = scalarOf(word, false);
        offset += written.length + 1;
        return { value, text: value === null ? undefined : word, offset: offset - word.length };
      });
  }

  const { contents, error } = parseYaml({ ...source, text }, rules.maxDepth, UNTYPED);
  if (error) return undefined;
  try {
    const tree = yamlTree(source, contents, { ...rules, itemsAfter });
    return runs.size === 0 ? tree : undefined;
  } catch (thrown) {
    if (thrown instanceof HoldpointError) return undefined;
    throw thrown;
  }
}
