import { el, fill } from "../src/hosts/dom/element.ts";
import type { JournalRecord } from "../src/index.ts";
import { byId } from "./page.ts";

function summaryOf(record: JournalRecord): string {
  if (record.type === "answer") return "value" in record ? JSON.stringify(record.value) : "(a secret, not kept)";
  if (record.type === "check") return record.passed ? "passed" : "failed";
  return "id" in record ? record.id : "";
}

export function clearRecords(): void {
  fill(byId("journal"));
}

/** Adds the records that are not listed yet, and leaves the others in place so that an expanded one stays expanded. */
export function showRecords(records: readonly JournalRecord[]): void {
  const list = byId("journal");
  for (const record of records.slice(list.childElementCount)) {
    const time = el("time", { datetime: record.at }, new Date(record.at).toLocaleTimeString());
    const summary = el(
      "summary",
      {},
      `${record.seq}`,
      el("b", {}, record.type),
      el("code", {}, summaryOf(record)),
      time,
    );
    list.append(el("li", {}, el("details", {}, summary, el("pre", {}, JSON.stringify(record, null, 2)))));
  }
}
