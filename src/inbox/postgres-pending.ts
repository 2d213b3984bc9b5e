import { checkedRecord } from "../journal/record-shape.ts";
import { postgresJournal, runName, toRecord } from "../journal/stores/postgres/journal.ts";
import { type PostgresPool, type TableOptions, tablesOf } from "../journal/stores/postgres/tables.ts";
import { describeRequest, type PendingRequest, pending } from "./pending.ts";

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
  const stored = rows.map(({ run_id: runId, seq, record: text }) => ({
    runId,
    record: checkedRecord(toRecord(text, seq, runName(runId, tables)), seq),
  }));
  // A hold's approvals are in later records, and its deadline may have passed. So those runs are read whole.
  const held = new Set(
    stored.filter(({ record }) => record.type === "request" && record.hold).map(({ runId }) => runId),
  );
  const listed = stored.flatMap(({ runId, record }) =>
    record.type === "request" && !held.has(runId) ? { runId, ...describeRequest({ record, state: "open" }) } : [],
  );
  for (const runId of held) {
    for (const request of await pending(postgresJournal(pool, runId, options))) listed.push({ runId, ...request });
  }
  return listed.sort((a, b) => Date.parse(a.since) - Date.parse(b.since));
}
