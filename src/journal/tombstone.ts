import { HoldpointError } from "../common/error.ts";
import type { JournalRecord } from "./record.ts";

/** What is left of a pruned run. */
export interface Pruned {
  readonly at: string;
  /** How many records it had. */
  readonly records: number;
  /** The file that they were copied to. */
  readonly archive?: string | undefined;
}

/**
 * The record that takes a pruned run's place, and keeps its name taken. `pruned` comes first, so that a list can tell
 * it by its opening. A release that knows nothing of pruning refuses a `start` that is not a number and quotes it, which
 * is the one way to have it say why.
 */
export function tombstone(pruned: Pruned, seq: number): JournalRecord {
  const start = "this run was pruned, so use another name";
  return { pruned, v: 1, seq, at: pruned.at, type: "step-done", start } as unknown as JournalRecord;
}

const refusals = new WeakSet<object>();

/** A store calls this on each record that it reads. `name` names the run. */
export function refuseTombstone(record: object | null | undefined, name: string): void {
  const pruned = (record as { pruned?: Pruned } | null | undefined)?.pruned;
  if (!pruned) return;
  const archived = pruned.archive ? ` Its records were archived in ${pruned.archive}.` : "";
  const problem = `this run was pruned at ${pruned.at}, and running it again would repeat its steps`;
  const error = new HoldpointError("damaged", `${name}: ${problem}. Use another name for a new run.${archived}`);
  refusals.add(error);
  throw error;
}

/** Whether this was thrown for a pruned run, which is no fault where many runs are read. */
export function isPruned(error: unknown): boolean {
  return refusals.has(error as object);
}
