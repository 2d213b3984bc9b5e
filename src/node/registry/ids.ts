import { quote } from "../../common/messages.ts";
import { badId } from "../../stops/checkpoints/id.ts";
import type { Row } from "./row.ts";

export interface IdFault {
  readonly rule: "bad-id" | "duplicate-id";
  readonly row: Row;
  readonly message: string;
}

/** What is wrong with a registry's ids, in the order of its rows. */
export function* idFaults(rows: readonly Row[]): Generator<IdFault> {
  const seen = new Map<string, Row>();
  for (const row of rows) {
    const { id } = row.entry;
    const message = badId(row.entry);
    if (message) yield { rule: "bad-id", row, message };
    const first = seen.get(id);
    if (first)
      yield {
        rule: "duplicate-id",
        row,
        message: `${quote(id)} is already registered on line ${first.line()}. Keep one row, or rename one.`,
      };
    else seen.set(id, row);
  }
}
