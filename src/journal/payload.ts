import type { Json } from "../common/json.ts";
import type { JournalRecord } from "./record.ts";

/** The part of a record that may be megabytes long. */
function payloadOf(record: JournalRecord): Json | undefined {
  if (record.type === "request") return record.spec;
  if (record.type === "denied") return record.call;
  if (record.type === "answer") return record.input ?? record.value;
  return record.type === "step-done" ? record.result : undefined;
}

/** About how many bytes the record's spec, value or result takes as JSON. Counting stops once it is past `limit`. */
export function payloadSize(record: JournalRecord, limit: number): number {
  let size = 0;
  const waiting = [payloadOf(record)];
  while (waiting.length > 0 && size <= limit) {
    const value = waiting.pop();
    if (typeof value === "string") size += value.length;
    if (typeof value !== "object" || value === null) continue;
    if (!Array.isArray(value)) for (const key in value) size += key.length + 4;
    for (const member of Array.isArray(value) ? value : Object.values(value)) {
      size += 4;
      if (size > limit) break;
      waiting.push(member);
    }
  }
  return size;
}
