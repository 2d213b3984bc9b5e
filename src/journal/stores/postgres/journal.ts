import { HoldpointError } from "../../../common/error.ts";
import type { Journal } from "../../journal.ts";
import { closedBy, FORMAT_VERSION, type JournalRecord } from "../../record.ts";
import { refuseTombstone } from "../../tombstone.ts";
import { HOLDER_ID, takeLease } from "./lease.ts";
import { checkName, type PostgresPool, type TableOptions, type Tables, tablesOf } from "./tables.ts";
import { watchOf } from "./watch.ts";

export interface PostgresOptions extends TableOptions {
  /** How long a silent runner keeps its lease. A live one renews it. Default: 15,000. */
  readonly leaseMs?: number | undefined;
}

/** Matches the first row of a pruned run, after which nothing may be appended. */
export const IS_TOMBSTONE = `seq = 1 and record like '{"pruned":%'`;

/** The most rows that are measured for one page. */
const PAGE_ROWS = 2000;
/** The start of a record, up to its time and its `ref`, tells it from another with its `seq`. */
const START = /^[ -~]{0,160}/;

/** One run's journal in a table that many runs and machines share. The table is made by the first write. */
export function postgresJournal(pool: PostgresPool, runId: string, options: PostgresOptions = {}): Journal {
  const tables = tablesOf(pool, options);
  const { records, leases } = tables;
  const { leaseMs = 15_000 } = options;
  checkRunId(runId);
  if (!Number.isInteger(leaseMs) || leaseMs < 100 || leaseMs > 86_400_000) {
    throw new HoldpointError("invalid", "leaseMs must be a whole number of milliseconds, from 100 to 86400000.");
  }
  const name = runName(runId, tables);
  let holder: string | undefined;
  /** The record that this handle saw last. The next one may follow it, and not another that has taken its place. */
  let last: { readonly seq: number; readonly start: string } | undefined;

  function saw(seq: number, text: string): void {
    // Joined anew, since a slice would keep the whole text in memory.
    last = { seq, start: [...(START.exec(text)?.[0] ?? "")].join("") };
  }

  return {
    async read(after, page) {
      const { bytes = Number.MAX_SAFE_INTEGER } = page ?? {};
      const limit = page?.bytes ? Math.min(bytes, PAGE_ROWS) : null;
      // Postgres knows the size of a large value without fetching it.
      const rows = await tables.read<{ record: string; filled: boolean }>(
        `select record, total >= $3::bigint as filled from (
           select seq, record, sum(octet_length(record)) over (order by seq rows unbounded preceding) as total
           from ${records} where run_id = $1 and seq > $2 order by seq limit $4::integer) as sized
         where total - octet_length(record) < $3::bigint order by seq`,
        [runId, after, bytes, limit],
      );
      if (page?.bytes) page.more = rows.length === limit || rows.at(-1)?.filled === true;
      const newest = rows.at(-1);
      if (newest) saw(after + rows.length, newest.record);
      return rows.map((row, index) => toRecord(row.record, after + index + 1, name));
    },

    async append(record) {
      const text = JSON.stringify(record);
      const follows = last?.seq === record.seq - 1 ? last.start : "";
      // Sharing the lease's row keeps a takeover from slipping between the check and the insert.
      const [outcome] = await tables.timed<{ allowed: boolean; added: boolean }>(
        `with lease as (select from ${leases} as lease where run_id = $1 and ${HOLDER_ID} = $4 for share),
         runner as (select $4::text is null or exists (select from lease) as allowed),
         added as (
           insert into ${records} (run_id, seq, record, open_ref)
           select $1, $2::integer, $3::text, $5::text from runner
           where allowed and ($2 = 1 or exists (select from ${records} where run_id = $1 and seq = $2 - 1
             and substr(record, 1, length($7::text)) = $7 and not (${IS_TOMBSTONE})))
           on conflict do nothing returning 1),
         closed as (
           update ${records} set open_ref = null
           where run_id = $1 and open_ref = any ($6::text[]) and exists (select from added))
         select allowed, exists (select from added) as added, (select pg_notify($8, $1) from added) from runner`,
        [runId, record.seq, text, holder ?? null, opens(record), closedBy(record), follows, tables.channel],
      );
      if (outcome?.added) {
        saw(record.seq, text);
        watchOf(tables).announce(runId);
      }
      if (outcome?.allowed) return outcome.added;
      const fix = "Run it again, with a longer leaseMs if a step blocks the event loop.";
      throw new HoldpointError("storage", `${name}: this runner's lease ran out and another took it. ${fix}`, {
        transient: false,
      });
    },

    async now() {
      const [row] = await tables.read<{ ms: string }>(
        "select floor(extract(epoch from clock_timestamp()) * 1000) as ms",
        [],
      );
      return Number(row?.ms);
    },

    async lease() {
      const lease = holder ? undefined : await takeLease(tables, runId, leaseMs);
      if (!lease) return undefined;
      holder = lease.holder;
      return {
        pin: lease.pin,
        release(): Promise<void> {
          if (holder === lease.holder) holder = undefined;
          return lease.release();
        },
      };
    },

    watch: (changed) => watchOf(tables).add(runId, changed),
  };
}

export function checkRunId(runId: string): void {
  checkName("run id", runId, 1024);
}

function opens(record: JournalRecord): string | null {
  return record.type === "request" ? record.ref : null;
}

export function runName(runId: string, { records }: Tables): string {
  return `Run ${JSON.stringify(runId)} in ${records}`;
}

export function toRecord(text: string, seq: number, name: string): JournalRecord {
  const damaged = (problem: string): HoldpointError =>
    new HoldpointError("damaged", `${name}: record ${seq} ${problem}`, { line: seq });
  const restore = "Restore the run's rows from a backup, or start again under another run id.";
  let record: JournalRecord | null;
  try {
    record = JSON.parse(text);
  } catch {
    throw damaged(`is not JSON. ${restore}`);
  }
  refuseTombstone(record, name);
  if (record && record.v > FORMAT_VERSION) {
    throw damaged(`is in journal format ${record.v}, and this release reads ${FORMAT_VERSION}. Upgrade holdpoint.`);
  }
  if (record?.seq !== seq) throw damaged(`is missing. ${restore}`);
  return record;
}
