// The package's own entry would load twenty files, for this one function.
import { diffArrays } from "diff/lib/diff/array.js";
import type { Diff, DiffLine } from "../../../renderers/view.ts";

/** The search takes about as many steps as there are lines times changes. It is given up beyond this many. */
const MOST_STEPS = 4_000_000;
const MOST_CHANGES = 1000;

/** Every line of both texts, marked. Texts that differ too much to compare quickly are all removed, then all added. */
export function diffOf(before: string, after: string): Diff {
  const bothEndLine = [before, after].every((text) => text === "" || text.endsWith("\n"));
  const [old = [], next = []] = [before, after].map((text) =>
    text === "" ? [] : (bothEndLine ? text.slice(0, -1) : text).split("\n"),
  );
  const maxEditLength = Math.min(MOST_CHANGES, Math.ceil(MOST_STEPS / (old.length + next.length + 1)));
  const runs = diffArrays(old, next, { maxEditLength }) ?? [
    { value: old, added: false, removed: true },
    { value: next, added: true, removed: false },
  ];
  const lines = runs.flatMap(({ value, added, removed }) =>
    value.map((text): DiffLine => (added || removed ? { change: added ? "added" : "removed", text } : { text })),
  );
  return { block: "diff", lines };
}
