import { member, textOf } from "../../documents/tree.ts";
import { isOpen, type Progress, type Status, type Workflow } from "./progress.ts";

export interface Counts {
  readonly complete: number;
  readonly skipped: number;
  readonly left: number;
  readonly total: number;
  /** The share that is complete, not counting skips. It is 100 only when all are complete. */
  readonly percent: number;
}

/**
 * The next workflow: the one jumped to, else one in progress, else the first pending. A jump is stored as
 * `current_workflow`, so that it survives a save.
 */
export function nextOf({ workflows, current }: Progress): Workflow | undefined {
  const open = workflows.filter(isOpen);
  return open.find(({ code }) => code === current) ?? open.find(({ status }) => status === "in-progress") ?? open[0];
}

/**
 * The workflow that was completed last. This is `current_workflow` unless another has a later time. Failing that, it is
 * the one with the latest time, or the last in the file if a time cannot be read.
 */
export function lastOf({ workflows, current }: Progress): Workflow | undefined {
  const complete = workflows.filter(({ status }) => status === "complete");
  const named = complete.find(({ code }) => code === current);
  const times = complete.map(completionTime);
  // A date with no hour cannot be ranked against that day's other work.
  const namedAt = named && textOf(member(named.tree, "completed_at"))?.includes(":") && completionTime(named);
  // Someone who marks a workflow complete by hand may not update `current_workflow`, so a later time overrules it.
  if (named && (!namedAt || times.some(Number.isNaN) || times.every((time) => time <= namedAt))) return named;
  if (times.some(Number.isNaN)) return complete.at(-1);
  return complete[times.lastIndexOf(times.reduce((a, b) => Math.max(a, b), 0))];
}

/** NaN for a date such as 04/11/2026, which could be either of two days. */
function completionTime({ tree }: Workflow): number {
  const text = textOf(member(tree, "completed_at"));
  if (text === undefined) return 0;
  return /^\d{4}\D|[a-z]{3}.{0,20}\d{4}/i.test(text) ? Math.max(0, Date.parse(text)) : Number.NaN;
}

export function countsOf(workflows: readonly Workflow[]): Counts {
  const count = (status: Status): number => workflows.filter((each) => each.status === status).length;
  const [complete, skipped, total] = [count("complete"), count("skipped"), workflows.length];
  const percent = total === 0 ? 0 : Math.min(Math.round((complete * 100) / total), complete < total ? 99 : 100);
  return { complete, skipped, left: total - complete - skipped, total, percent };
}

/**
 * A phase's status, derived from its workflows. If none has begun, the status written in the file can still make it in
 * progress.
 */
export function phaseStatus(workflows: readonly Pick<Workflow, "status">[], written: Status | undefined): Status {
  const some = (status: Status): boolean => workflows.some((each) => each.status === status);
  if (workflows.length === 0) return written ?? "pending";
  if (!workflows.some(isOpen)) return some("complete") ? "complete" : "skipped";
  return some("complete") || some("in-progress") || written === "in-progress" || written === "complete"
    ? "in-progress"
    : "pending";
}
