import type { Json } from "../common/json.ts";
import type { Journal } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";

/** Opens one more handle on the same journal. */
export interface Open {
  (): Promise<Journal>;
  /** Removes its records, as a clean-up would. The cases that need this pass without it. */
  erase?: (() => Promise<void>) | undefined;
}

/**
 * Test cases by name. `open` gives a handle on the case's journal, and `another` makes a second journal in the same
 * store.
 */
export type Cases = Record<string, (open: Open, another: () => Promise<Open>) => Promise<void>>;

/** A record that is valid anywhere in a journal. A store keeps every member, so `result` carries what is tested. */
export function recordOf(seq: number, result: Json = seq): JournalRecord {
  return { v: 1, seq, at: "2030-01-02T03:04:05.678Z", type: "shown", id: "case", result } as JournalRecord;
}

export function handles(open: Open, count: number): Promise<Journal[]> {
  return Promise.all(Array.from({ length: count }, open));
}

/** Compares as JSON text, so the order of keys counts. */
export function same(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [String(JSON.stringify(actual)), String(JSON.stringify(expected))];
  if (got === wanted) return;
  let index = 0;
  while (got[index] === wanted[index]) index++;
  const near = (text: string): string => (index > 60 ? "…" : "") + text.slice(Math.max(0, index - 60), index + 60);
  throw new Error(`${what}: expected ${near(wanted)}, got ${near(got)}`);
}
