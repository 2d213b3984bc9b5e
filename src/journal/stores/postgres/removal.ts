import type { Removal } from "../../runs.ts";
import { tombstone } from "../../tombstone.ts";
import { LAPSED } from "./lease.ts";
import { type PostgresPool, type TableOptions, tablesOf } from "./tables.ts";

export async function postgresRemoval(pool: PostgresPool, runId: string, options: TableOptions): Promise<Removal> {
  const tables = tablesOf(pool, options);
  const { records, leases } = tables;
  // `xmin` is the transaction that wrote the row, which tells it from a later row in the same place.
  const [last] = await tables.read<{ seq: number; version: string; leased: boolean }>(
    `select seq, xmin::text as version,
       exists (select from ${leases} as lease where run_id = $1 and not ${LAPSED}) as leased
     from ${records} where run_id = $1 order by seq desc limit 1`,
    [runId],
  );

  return {
    liveRunner: last?.leased === true,
    async remove(pruned) {
      if (!last) return false;
      const holder = crypto.randomUUID();
      // A reader from before pruning counts the records first. They must read as 1 and 2, or it reports only a gap.
      const [first, next] = [1, 2].map((seq) => JSON.stringify(tombstone(pruned, seq)));
      // One statement, so all or nothing. It races a runner for the lease's row, and a writer for the next `seq`, as they
      // race each other. That leaves two tombstones: the first for a new reader, and the next for one who had read the run.
      const removed = await tables.write(
        `with idle as (
           insert into ${leases} as lease (run_id, holder, expires) select $1, $2::text, '-infinity'::timestamptz
           where exists (select from ${records} where run_id = $1 and seq = $3::integer and xmin::text = $4)
             and not exists (select from ${records} where run_id = $1 and seq > $3)
           on conflict (run_id) do update set holder = $2 where ${LAPSED} returning 1),
         sealed as (
           insert into ${records} (run_id, seq, record) select $1, $3 + 1, $6::text from idle
           on conflict do nothing returning 1),
         deleted as (
           delete from ${records} where run_id = $1 and seq between 2 and $3 and exists (select from sealed))
         update ${records} set record = $5 where run_id = $1 and seq = 1 and exists (select from sealed) returning 1`,
        [runId, holder, last.seq, last.version, first, next],
      );
      // The row has expired and holds nobody up, so a failure to tidy it away must not hide the result.
      await tables.write(`delete from ${leases} where run_id = $1 and holder = $2`, [runId, holder]).catch(() => {});
      return removed.length > 0;
    },
  };
}
