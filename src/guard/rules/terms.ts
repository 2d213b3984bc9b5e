import { ableCount, nameKey } from "../../../machines/people.ts";
import { durationMs } from "../../common/duration.ts";
import type { Hold } from "../../stops/spec/hold.ts";
import type { Rule } from "./rules.ts";

/** What the person's yes must meet. */
export interface Terms {
  readonly phrase?: string | undefined;
  readonly hold?: Hold | undefined;
}

/**
 * Terms that meet those of every rule, so that joining two commands in a line sheds the terms of neither. Undefined if
 * nobody could meet them. `deadline` is for when no rule has its own.
 */
export function jointTerms(rules: readonly Rule[], deadline: string | undefined): Terms | undefined {
  const phrase = [...new Set(rules.flatMap((rule) => rule.phrase ?? []))].join(" ");
  const holds = rules.flatMap((rule) => rule.hold ?? []);
  const lists = holds.flatMap(({ approvers }) => (approvers ? [approvers] : []));
  const approvers = lists[0]?.filter((name) =>
    lists.every((list) => list.some((each) => nameKey(each) === nameKey(name))),
  );
  const except = [...new Set(holds.flatMap((hold) => hold.except ?? []))];
  const quorum = Math.max(1, ...holds.map((hold) => hold.quorum ?? 1));
  if (ableCount({ approvers, except }) < quorum) return undefined;

  const due = holds.flatMap((hold) => hold.deadline ?? []).sort((a, b) => msOf(a) - msOf(b))[0] ?? deadline;
  const hold: Hold = {
    ...(due && { deadline: due }),
    ...(approvers && { approvers }),
    ...(except.length > 0 && { except }),
    ...(quorum > 1 && { quorum }),
  };
  return { ...(phrase && { phrase }), ...(Object.keys(hold).length > 0 && { hold }) };
}

function msOf(span: string): number {
  return durationMs(span) ?? 0;
}
