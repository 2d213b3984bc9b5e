import { withSignal } from "../common/abort.ts";
import { type Clock, timeOf } from "../journal/ledger.ts";
import { expireIfDue, type InLedger } from "./settle.ts";

/** The longest that a timer is trusted. It does not run while the machine sleeps, and the clock may be set meanwhile. */
const LONGEST_MS = 10_000;
/** How soon to look again if the clock is the caller's own and may jump, or if the expiry could not be recorded. */
const SOON_MS = 250;

/** Runs a task with signals that also abort at the request's deadline, once its expiry is recorded. */
export async function untilDeadline<Result>(
  open: InLedger,
  now: Clock,
  signals: readonly (AbortSignal | undefined)[],
  task: (signals: readonly (AbortSignal | undefined)[]) => Promise<Result>,
): Promise<Result> {
  const expires = open.request.record.hold?.expires;
  if (!expires) return task(signals);
  const ahead = (await timeOf(open.ledger.journal, now).catch(() => Number(now()))) - Number(now());
  const left = (): number => Date.parse(expires) - Number(now()) - ahead;
  return withSignal(signals, async (signal, controller) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function look(): Promise<void> {
      // If the store is down, the watcher says so. The request cannot be answered meanwhile.
      if (left() <= 0) await expireIfDue(open, now).catch(() => {});
      if (open.request.state !== "open") controller.abort();
      const longest = now === Date.now ? LONGEST_MS : SOON_MS;
      if (!signal.aborted) timer = setTimeout(look, left() > 0 ? Math.min(left(), longest) : SOON_MS);
    }
    timer = setTimeout(look);
    try {
      return await task([signal]);
    } finally {
      clearTimeout(timer);
      // A look that is under way must not set another timer.
      if (left() <= 0) controller.abort();
    }
  });
}
