import { checkedRecord } from "../journal/record-shape.ts";
import { runName, toRecord } from "../journal/stores/postgres/journal.ts";
import { type PostgresPool, type TableOptions, tablesOf } from "../journal/stores/postgres/tables.ts";
import { describeRequest, type PendingRequest } from "./pending.ts";

/** The open requests of every run in a table, oldest first. */
export async function postgresPending(
  pool: PostgresPool,
  options: TableOptions = {},
): Promise<(PendingRequest & { readonly runId: string })[]> {
  const tables = tablesOf(pool, options);
  const rows = await tables.read<{ run_id: string; seq: number; record: string }>(
    `select run_id, seq, record from ${tables.records} where open_ref is not null order by run_id, seq`,
    [],
  );
  return rows
    .flatMap(({ run_id: runId, seq, record: text }) => {
      const record = checkedRecord(toRecord(text, seq, runName(runId, tables)), seq);
      return record.type === "request" ? { runId, ...describeRequest({ record, state: "open" }) } : [];
    })
    .sort((a, b) => Date.parse(a.since) - Date.parse(b.since));
}
