import { unlessAborted } from "../common/abort.ts";
import type { Run, Runs } from "../journal/runs.ts";
import { isPruned } from "../journal/tombstone.ts";
import type { Inbox } from "./gather.ts";
import { InboxIndex } from "./index/inbox-index.ts";
import type { PendingRequest } from "./pending.ts";

const RETRY_MS = 500;

/** Gives each open request once, oldest first, and then each that arrives, until the signal aborts. */
export async function* arrivals(
  inbox: Inbox & Runs,
  signal: AbortSignal,
): AsyncGenerator<{ run: Run; item: PendingRequest }> {
  // Among many runs, one that was pruned is no fault.
  const report = (error: unknown): void =>
    isPruned(error) && inbox.many && !inbox.only ? undefined : inbox.report(error);
  const index = new InboxIndex(inbox, { report, waitingOnly: true });
  const given = new Set<string>();
  const keyOf = ({ run, ref }: { run: string; ref: string }): string => JSON.stringify([run, ref]);
  let wake = (): void => {};
  index.subscribe((change) => {
    if (change.type === "closed") given.delete(keyOf(change));
    else wake();
  });
  try {
    while (!signal.aborted) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const next = (await unlessAborted(index.open(), signal))?.find((each) => !given.has(keyOf(each)));
      if (!next) {
        await unlessAborted(woken, signal);
        continue;
      }
      given.add(keyOf(next));
      const whole = index.request(next.run, next.ref);
      // A large request is read again. That fails only in an outage, which the index reports and this waits out.
      const item = await unlessAborted(whole, signal).catch(async () => {
        given.delete(keyOf(next));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      });
      if (item) yield { run: index.run(next.run), item };
    }
  } finally {
    index.close();
  }
}
