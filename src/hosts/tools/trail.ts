import type { JournalRecord } from "../../index.ts";
import type { Refused } from "./desk.ts";
import { literal } from "./literal.ts";

/** Whether the step with this key has run to its end. */
export function hasRun(records: readonly JournalRecord[], key: string): boolean {
  const start = records.findLast((record) => record.type === "step-started" && record.key === key);
  return start !== undefined && records.some((record) => record.type === "step-done" && record.start === start.seq);
}

/**
 * Who backed out of this spec, or chose to stop at its failed check. A workflow would ask again. For a tool call it is
 * final, as a framework consults us more than once about one call, and the model can always make another.
 */
export function backedOut(
  records: readonly JournalRecord[],
  spec: Readonly<Record<string, unknown>>,
): Pick<Refused, "by" | "note"> | undefined {
  const parts = new Map<string, string>();
  for (const record of records) {
    if (record.type === "request" && record.key === spec.key && subjectOf(record.spec) === subjectOf(spec)) {
      parts.set(record.ref, record.part);
    }
    if (record.type === "cancel" && parts.has(record.ref)) return record;
    if (record.type === "answer" && parts.get(record.ref) === "retry" && record.value === "stop") return record;
  }
  return undefined;
}

/** The journal has a tier or a kind in its own spelling, and may add requirements. */
function subjectOf(spec: Readonly<Record<string, unknown>>): string {
  return literal({ ...spec, tier: undefined, kind: undefined, requires: undefined });
}
