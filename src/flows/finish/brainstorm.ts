import { salvage } from "../../documents/salvage.ts";
import { lineAt, type Source } from "../../documents/source.ts";
import { type Data, dataOf, isBlank, member, membersOf, normalized, type Tree, textOf } from "../../documents/tree.ts";
import { AXES, type Axes, weightedScore } from "./ems.ts";

export interface Loss {
  /** The field that was lost. Absent if the damaged text belongs to no named field. */
  readonly field?: string | undefined;
  /** The line of the damage. Absent if the field is missing altogether. */
  readonly line?: number | undefined;
  readonly cause: "syntax" | "missing" | "score" | "count";
  /** The parser's own words, in English. */
  readonly detail?: string | undefined;
}

/** What the gate reads of a brainstorm's state. */
export interface Brainstorm {
  readonly iteration: number | undefined;
  readonly phase: string | undefined;
  readonly score: number | undefined;
  readonly initial: number | undefined;
  readonly axes: Axes;
  readonly decisions: Data[];
  readonly threads: Data[];
  readonly techniques: Data[];
  readonly hasBrief: boolean;
  readonly lost: readonly Loss[];
}

const SCORE = /^(\d+(?:[.,]\d+)?)\s*(?:%|\/\s*100)?$/;
/** The most losses to list. A longer list would not help the reader. */
const MOST_LOSSES = 50;

/** Reads a brainstorm's state. Damage is not an error: whatever cannot be read is listed in `lost`. */
export function readBrainstorm(source: Source): [Brainstorm, root: Tree] {
  const { root, lost: unparsed } = salvage(source);
  const lost: Loss[] = [];
  const lose = (field: string | undefined, cause: Loss["cause"], offset?: number, detail?: string): undefined => {
    lost.push({ field, cause, detail, line: offset === undefined ? undefined : lineAt(source.text, offset) });
  };
  for (const { key, offset, cause } of unparsed.slice(0, MOST_LOSSES)) lose(key, "syntax", offset, cause);

  function scoreOf(field: string, tree: Tree | undefined): number | undefined {
    if (!tree) return undefined;
    const score = Number(SCORE.exec(textOf(tree) ?? "")?.[1]?.replace(",", "."));
    return score <= 100 ? score : lose(field, "score", tree.offset);
  }

  const ems = member(root, "ems");
  const axes: Axes = {};
  for (const axis of AXES) axes[axis] = scoreOf(`ems.${axis}`, member(member(ems, "axes") ?? ems, axis));
  const given = membersOf(ems) ? (member(ems, "global") ?? member(ems, "score")) : ems;
  const score = scoreOf("ems.global", given) ?? weightedScore(axes);
  const initial = scoreOf("ems.initial", member(ems, "initial"));
  const count = member(root, "iteration");
  const iteration = /^\d{1,9}(?:\.0+)?$/.test(textOf(count) ?? "") ? Number(textOf(count)) : undefined;
  if (count && iteration === undefined) lose("iteration", "count", count.offset);

  const named = new Set(lost.map(({ field = "" }) => normalized(field)));
  if (score === undefined && !given && !named.has("ems")) lose("ems.global", "missing");
  if (!count && !named.has("iteration")) lose("iteration", "missing");

  const brainstorm = {
    iteration,
    phase: textOf(member(root, "phase"))?.toUpperCase(),
    score,
    initial,
    axes,
    decisions: listOf(member(root, "decisions")),
    threads: listOf(member(root, "open_threads")),
    techniques: listOf(member(root, "techniques_applied")),
    hasBrief: member(root, "brief_v0") !== undefined,
    lost,
  };
  return [brainstorm, root];
}

/** Reads any value as a list. A scalar gives one item, a map gives its entries, and empty items are dropped. */
function listOf(tree: Tree | undefined): Data[] {
  const members = membersOf(tree);
  if (members) return Array.from(members, ([key, each]) => ({ [key]: dataOf(each) }));
  const items: readonly Tree[] = Array.isArray(tree?.value) ? tree.value : tree ? [tree] : [];
  return items.filter((item) => !isBlank(item)).map(dataOf);
}

/** An entry as one text. YAML makes a map of `Storage: SQLite`, which its author meant as a sentence. */
export function sentence(data: Data): string {
  if (typeof data !== "object" || data === null) return String(data ?? "").trim();
  if (Array.isArray(data)) return data.map(sentence).join(", ");
  return Object.entries(data)
    .map(([key, value]) => (value === null ? key : `${key}: ${sentence(value)}`))
    .join("; ");
}
