// The decisions of many runs as one list, newest first.

import type { Journal } from "../../journal/journal.ts";
import { type Decision, type ListedDecision, listDecisions } from "../decisions.ts";
import { summaryLine } from "./listed.ts";
import type { Outline } from "./outline.ts";
import { compare, cursorOf, type Position, positionOf } from "./position.ts";

export interface FoundDecision extends Decision {
  readonly run: string;
  readonly summary: string;
  /** Pass it as `before` to go on after this one. */
  readonly cursor: string;
}

export interface Search {
  /** Words that must all be there, in any letter case. */
  readonly q?: string | undefined;
  readonly before?: string | undefined;
}

interface Source {
  readonly outlines: ReadonlyMap<string, Outline>;
  /** Gives undefined if the run is damaged or pruned. */
  read<Result>(run: string, task: (journal: Journal) => Promise<Result>): Promise<Result | undefined>;
}

type Placed = Position & Pick<ListedDecision, "load">;

/** A run is read only when its latest decision could be the next one. */
export async function* newestFirst(
  { outlines, read }: Source,
  { q = "", before }: Search,
): AsyncGenerator<FoundDecision> {
  const end = before ? positionOf(before, "before") : undefined;
  const words = folded(q).split(/\s+/).filter(Boolean);
  // In these lists the newest is last.
  const unread = [...outlines]
    .flatMap(([run, { decided }]) =>
      decided && (!end || compare({ at: decided.first, run, seq: 0 }, end) < 0)
        ? { at: decided.last, run, seq: Number.MAX_SAFE_INTEGER }
        : [],
    )
    .sort(compare);
  const begun: Placed[][] = [];
  const newestOf = (list: Placed[]): Placed => list.at(-1) as Placed;
  const putBack = (list: Placed[]): void => {
    if (list.length === 0) return;
    begun.splice(begun.findLastIndex((other) => compare(newestOf(other), newestOf(list)) < 0) + 1, 0, list);
  };

  for (;;) {
    const [run, list] = [unread.at(-1), begun.at(-1)];
    if (run && (!list || compare(run, newestOf(list)) > 0)) {
      unread.pop();
      const listed = (await read(run.run, (journal) => listDecisions(journal))) ?? [];
      const placed = listed.map(({ timestamp: at, load }, seq) => ({ at, run: run.run, seq, load }));
      // What was decided since this began is newer than what has been given already.
      putBack(placed.filter((each) => each.at <= run.at && (!end || compare(each, end) < 0)).sort(compare));
      continue;
    }
    if (!list) return;
    begun.pop();
    const next = list.pop() as Placed;
    const decision = await read(next.run, next.load);
    if (!decision) continue;
    putBack(list);
    const found = { ...decision, run: next.run, summary: summaryLine(decision, "en") };
    if (matches(found, words)) yield { ...found, cursor: cursorOf(next) };
  }
}

function matches(decision: Omit<FoundDecision, "cursor">, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const { summary, question, label, by, approvals = [], note, run, id, ref, call, input } = decision;
  const parts = [summary, question, label, by, ...approvals, note, run, id, ref, call?.tool, call?.cwd];
  // A summary is cut short, so the arguments themselves are searched too.
  const text = folded([...parts, ...stringsIn([call?.input, input])].join("\n"));
  return words.every((word) => text.includes(word));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Upper case, since in lower case a Greek sigma depends on its place in the word. */
function folded(text: string): string {
  return text.toLowerCase().toUpperCase().normalize();
}
