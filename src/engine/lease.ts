import { messageOf } from "../common/error.ts";
import type { Journal, Lease } from "../journal/journal.ts";
import { stored } from "../journal/outage.ts";
import type { Emit } from "./events.ts";

/** Leases whose release failed. Each would make its journal look busy to the very runner that left it. */
const unreleased = new WeakMap<Journal, Lease>();

/** The journal's lease, or undefined while another runner holds it. */
export async function takeLease(journal: Journal): Promise<Lease | undefined> {
  const left = unreleased.get(journal);
  if (left) await stored(() => left.release());
  unreleased.delete(journal);
  return stored(() => journal.lease());
}

/** Never rejects: what the run did stands, whether or not its lease can be given back. */
export async function giveBack(journal: Journal, lease: Lease, emit: Emit): Promise<void> {
  try {
    await lease.release();
  } catch (error) {
    unreleased.set(journal, lease);
    const message = `The lease was not released, so other runners may find the journal busy for a while. ${messageOf(error)}`;
    emit({ type: "warning", message });
  }
}
