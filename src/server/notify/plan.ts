// What to do next for one target. No I/O.

import type { Waiting } from "./message.ts";
import type { Notification, Outbox } from "./outbox.ts";

export interface Timing {
  /** A request that is settled sooner than this sends nothing, and arrivals that are closer than this are one burst. */
  readonly momentMs: number;
  /** The least time between two notifications, and the longest that a burst is gathered for. */
  readonly gatherMs: number;
  /** The limit on one attempt. */
  readonly attemptMs: number;
  /** After this, a claim is taken to be that of a server that was killed. It is well above `attemptMs`. */
  readonly claimMs: number;
  /** The pause after a first failure. It doubles with each further one. */
  readonly firstPauseMs: number;
  readonly longestPauseMs: number;
}

export const TIMING: Timing = {
  momentMs: 1000,
  gatherMs: 5000,
  attemptMs: 10_000,
  claimMs: 20_000,
  firstPauseMs: 1000,
  longestPauseMs: 300_000,
};

export interface Seen extends Waiting {
  /** How long this server has known of it. */
  readonly ageMs: number;
}

export type Task =
  /** Without a notification, it is a new one. */
  | { readonly to: "send"; readonly requests: readonly Waiting[]; readonly notification?: Notification }
  | { readonly to: "withdraw"; readonly notification: Notification };

export function keyOf(run: string, ref: string): string {
  return JSON.stringify([run, ref]);
}

/** A task, or the milliseconds until there may be one, or undefined if there is none until a request changes. */
export function plan(
  outbox: Outbox,
  open: ReadonlyMap<string, Seen>,
  now: number,
  { momentMs, gatherMs }: Timing,
): Task | number | undefined {
  const untold = new Map(open);
  let withdrawal: Task | undefined;
  for (const notification of outbox.notifications.values()) {
    const keys = notification.requests.map(([run, ref]) => keyOf(run, ref));
    const requests = keys.flatMap((key) => open.get(key) ?? []);
    // One that is not known to have been sent is withdrawn too, since an attempt that timed out may have arrived.
    if (requests.length === 0) withdrawal ??= { to: "withdraw", notification };
    else if (!notification.sent) return { to: "send", requests, notification };
    for (const key of keys) untold.delete(key);
  }
  if (untold.size === 0) return withdrawal;

  const requests = [...untold.values()].filter(({ ageMs }) => ageMs >= momentMs);
  const burstIsOver = requests.length === untold.size || requests.some(({ ageMs }) => ageMs >= gatherMs);
  const tooSoon = now >= outbox.lastSent && now < outbox.lastSent + gatherMs;
  return burstIsOver && !tooSoon ? { to: "send", requests } : (withdrawal ?? momentMs / 4);
}
