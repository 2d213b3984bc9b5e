// The decisions of many runs as one list, newest first.

import type { Journal } from "../../journal/journal.ts";
import { type Decision, type ListedDecision, listDecisions } from "../decisions.ts";
import { summaryLine } from "./listed.ts";
import type { Outline } from "./outline.ts";
import { compare, cursorOf, type Position, positionOf } from "./position.ts";
import { bitsOf, TextFilter } from "./text-filter.ts";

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

/** A run that has been read, and whose decisions have not all been looked at. */
interface Begun {
  readonly outline: Outline;
  /** The newest is last. */
  readonly left: Placed[];
  /** Takes their text, if a search is going through all of them. */
  readonly filter: TextFilter | undefined;
}

/** What searches have learnt of each run, so that the next need not read it. A run that changes gets a new outline. */
const filters = new WeakMap<Outline, TextFilter>();

/** A run is read only when its latest decision could be the next one. */
export async function* newestFirst(
  { outlines, read }: Source,
  { q = "", before }: Search,
): AsyncGenerator<FoundDecision> {
  const end = before ? positionOf(before, "before") : undefined;
  const words = folded(q).split(/\s+/).filter(Boolean);
  // In these two lists the newest is last.
  const unread = candidates(outlines, end, words);
  const begun: Begun[] = [];
  const newestOf = ({ left }: Begun): Placed => left.at(-1) as Placed;
  function putBack(each: Begun): void {
    if (each.left.length > 0) {
      begun.splice(begun.findLastIndex((other) => compare(newestOf(other), newestOf(each)) < 0) + 1, 0, each);
    } else if (each.filter) filters.set(each.outline, each.filter);
  }

  for (;;) {
    const [candidate, newest] = [unread.at(-1), begun.at(-1)];
    if (candidate && (!newest || compare(candidate, newestOf(newest)) > 0)) {
      const { run, outline } = unread.pop() as Candidate;
      const listed = await read(run, (journal) => listDecisions(journal));
      const left = (listed ?? [])
        .map(({ timestamp: at, load }, seq) => ({ at, run, seq, load }))
        // What was decided since this began is newer than what has been given already.
        .filter((each) => each.at <= candidate.at && (!end || compare(each, end) < 0))
        .sort(compare);
      const learns = words.length > 0 && left.length === listed?.length && !filters.has(outline);
      putBack({ outline, left, filter: learns ? new TextFilter() : undefined });
      continue;
    }
    if (!newest) return;
    begun.pop();
    const next = newest.left.pop() as Placed;
    const decision = await read(next.run, next.load);
    if (!decision) continue;
    const found = { ...decision, run: next.run, summary: summaryLine(decision, "en") };
    const text = words.length > 0 ? textOf(found) : "";
    newest.filter?.add(text);
    putBack(newest);
    if (words.every((word) => text.includes(word))) yield { ...found, cursor: cursorOf(next) };
  }
}

/** A run, at the position of its latest decision. */
type Candidate = Position & { readonly outline: Outline };

/** The runs that may have a decision before `end` with these words, oldest first. */
function candidates(outlines: Source["outlines"], end: Position | undefined, words: readonly string[]): Candidate[] {
  const bits = words.flatMap(bitsOf);
  const found: Candidate[] = [];
  for (const [run, outline] of outlines) {
    const { decided } = outline;
    if (!decided || (end && compare({ at: decided.first, run, seq: 0 }, end) >= 0)) continue;
    if (filters.get(outline)?.mayHold(bits) === false) continue;
    found.push({ at: decided.last, run, seq: Number.MAX_SAFE_INTEGER, outline });
  }
  return found.sort(compare);
}

function textOf(decision: Omit<FoundDecision, "cursor">): string {
  const { summary, question, label, by, approvals = [], note, run, id, ref, call, input } = decision;
  const parts = [summary, question, label, by, ...approvals, note, run, id, ref, call?.tool, call?.cwd];
  // A summary is cut short, so the arguments themselves are searched too.
  return folded([...parts, ...stringsIn([call?.input, input])].join("\n"));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Upper case, since in lower case a Greek sigma depends on its place in the word. */
function folded(text: string): string {
  return text.toLowerCase().toUpperCase().normalize();
}
