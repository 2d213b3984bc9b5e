import { unlessAborted } from "../common/abort.ts";
import { messageOf } from "../common/error.ts";
import type { Run } from "../journal/runs.ts";
import { gather, type Inbox } from "./gather.ts";
import { type PendingRequest, pending } from "./pending.ts";

const PAUSE_MS = 250;
/** The pause is at least this many times as long as the look before it, so that a large inbox is not read all the time. */
const IDLE_RATIO = 20;

/** Gives each open request once, oldest first, and then each that arrives, until the signal aborts. */
export async function* arrivals(inbox: Inbox, signal: AbortSignal): AsyncGenerator<{ run: Run; item: PendingRequest }> {
  let given = new Set<string>();
  let reported = new Set<string>();
  // A run that is kept remembers what it has read, so that only its new records are read next time.
  let kept = new Map<string, Run>();
  while (!signal.aborted) {
    const failures = new Map<string, unknown>();
    const report = (error: unknown): void => void failures.set(messageOf(error), error);
    const list: Inbox["list"] = async (wanted) => {
      kept = new Map((await inbox.list(wanted)).map((run) => [run.label, kept.get(run.label) ?? run]));
      return [...kept.values()];
    };
    const start = performance.now();
    // The journal may not have been made yet, or its store may be down for a while.
    const gathered = await gather({ ...inbox, list, report }, pending, ({ since }) => since, { waiting: true }).catch(
      report,
    );
    const took = performance.now() - start;
    for (const [message, error] of failures) if (!reported.has(message)) inbox.report(error);
    reported = new Set(failures.keys());

    const fresh = gathered?.items.filter(({ item }) => !given.has(item.ref)) ?? [];
    if (gathered?.complete) given = new Set();
    for (const { item } of gathered?.items ?? []) given.add(item.ref);
    for (const each of fresh) if (!signal.aborted) yield each;
    if (fresh.length > 0) continue;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const pause = new Promise((resolve) => {
      timer = setTimeout(resolve, Math.min(Math.max(PAUSE_MS, took * IDLE_RATIO), 5000));
    });
    await unlessAborted(pause, signal);
    clearTimeout(timer);
  }
}
