// A row that expires, not an advisory lock: that would keep a connection for each run, so that a pool with fewer
// connections than runs would deadlock, and it would not survive a pooler such as PgBouncer.

import type { Lease } from "../../journal.ts";
import type { Tables } from "./tables.ts";

export async function takeLease(
  { leases, write }: Tables,
  runId: string,
  leaseMs: number,
): Promise<(Lease & { readonly holder: string }) | undefined> {
  const holder = crypto.randomUUID();
  // The server's clock alone, so that the runners' clocks need not agree.
  const expiry = "clock_timestamp() + $3::integer * interval '1 millisecond'";
  const taken = await write(
    `insert into ${leases} as lease (run_id, holder, expires) values ($1, $2, ${expiry})
     on conflict (run_id) do update set holder = $2, expires = ${expiry} where lease.expires < clock_timestamp()
     returning 1`,
    [runId, holder, leaseMs],
  );
  if (taken.length === 0) return undefined;

  let renewal: Promise<unknown> | undefined;
  const heartbeat = setInterval(() => {
    const values = [runId, holder, leaseMs];
    renewal ??= write(`update ${leases} set expires = ${expiry} where run_id = $1 and holder = $2`, values)
      // A timer has nobody to tell. If this costs the runner its lease, its next append finds out.
      .catch(() => {})
      .finally(() => {
        renewal = undefined;
      });
  }, leaseMs / 3);
  heartbeat.unref?.();

  return {
    holder,
    async release(): Promise<void> {
      clearInterval(heartbeat);
      await renewal;
      await write(`delete from ${leases} where run_id = $1 and holder = $2`, [runId, holder]);
    },
  };
}
