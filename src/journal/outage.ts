// What happens while a store is failing or stuck: what is tried again, for how long, and who is told.

import { onAbort } from "../common/abort.ts";
import { HoldpointError, messageOf } from "../common/error.ts";
import type { Journal } from "./journal.ts";
import type { JournalRecord } from "./record.ts";

/** The journal failed, and will be tried again. `attempt` counts the failures in a row, from 1. */
export interface Retrying {
  readonly type: "retrying";
  readonly error: HoldpointError;
  readonly attempt: number;
}

/** Someone whose call needs a journal. */
export interface Caller {
  /** When one of these aborts, nothing is tried again for this caller. */
  readonly signals: readonly (AbortSignal | undefined)[];
  readonly emit?: ((event: Retrying) => unknown) | undefined;
}

/** How long a call is tried again when its store says that the failure will pass. */
const OUTAGE_MS = 60_000;
/** How often a person's reply is offered to a store that can be read, and yet fails to take it. */
const REPLY_CALLS = 4;
/** How long a healthy store is given to finish a call that nobody wants to wait for. */
const GRACE_MS = 1000;

const NETWORK_FAILURE = /^(ECONN[A-Z]+|ETIMEDOUT|EPIPE)$/;

/** Calls a store, and turns whatever it throws into a `storage` error. */
export async function stored<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (cause) {
    if (cause instanceof HoldpointError) throw cause;
    const outage = NETWORK_FAILURE.test(String((cause as { code?: unknown } | undefined)?.code));
    const details = outage ? { cause, transient: true } : { cause };
    throw new HoldpointError("storage", `The journal cannot be used: ${messageOf(cause)}`, details);
  }
}

/** Callers share a journal's reads and writes, so all of them are told when one fails. */
const callers = new WeakMap<Journal, Set<Caller>>();

/** Runs a task, during which the caller hears of the journal's failures. */
export async function asCaller<Result>(
  journal: Journal | undefined,
  { signals, emit }: Caller,
  task: () => Promise<Result>,
): Promise<Result> {
  if (typeof journal?.read !== "function") return task();
  const caller = { signals, emit };
  const present = callers.get(journal) ?? new Set();
  callers.set(journal, present.add(caller));
  try {
    return await task();
  } finally {
    present.delete(caller);
  }
}

export function announceRetry(journal: Journal, error: HoldpointError, attempt: number): void {
  for (const emit of new Set([...(callers.get(journal) ?? [])].map((caller) => caller.emit))) {
    // A listener only watches, so its own failure is ignored.
    (async () => emit?.({ type: "retrying", error, attempt }))().catch(() => {});
  }
}

/** Whether trying again could help. It cannot with damage, or where the store says so. */
export function mayPass(error: unknown): error is HoldpointError {
  return error instanceof HoldpointError && error.code === "storage" && error.transient !== false;
}

/** The pause after this many failures in a row. It varies, so that callers do not all come back at once. */
export function pauseMs(attempt: number): number {
  return Math.min(50 * 2 ** attempt, 2000) * (1 - Math.random() / 2);
}

/** Makes a call, and makes it again for as long as it fails for an outage, within limits. */
export async function retried<Result>(journal: Journal, call: () => Promise<Result>): Promise<Result> {
  const unwanted = (): boolean => {
    const present = [...(callers.get(journal) ?? [])];
    return present.length > 0 && present.every(({ signals }) => signals.some((signal) => signal?.aborted));
  };
  let since: number | undefined;
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      since ??= Date.now();
      if (!mayPass(error) || !error.transient || unwanted() || Date.now() - since >= OUTAGE_MS) throw error;
      announceRetry(journal, error, attempt);
      await new Promise((resolve) => setTimeout(resolve, pauseMs(attempt)));
    }
  }
}

/**
 * Appends, and gives whether the record won its `seq`. A call that failed may have added the record all the same, so the
 * very same record is sent again, and if its `seq` is then taken, the record there says by whom. If it did
 * not land and is no longer `stillRight`, it is not sent again, and this gives undefined.
 */
export function appendThroughOutage(
  journal: Journal,
  record: JournalRecord,
  stillRight: () => Promise<boolean>,
): Promise<boolean | undefined> {
  const isReply = ["answer", "approval", "cancel"].includes(record.type);
  const landed = async (): Promise<boolean> =>
    JSON.stringify((await journal.read(record.seq - 1, { bytes: 1 }))[0]) === JSON.stringify(record);
  let calls = 0;

  async function attempt(): Promise<boolean | undefined> {
    const isRepeat = calls++ > 0;
    try {
      if (isRepeat && !(await stillRight())) return (await stored(landed)) || undefined;
      return await stored(async () => (await journal.append(record)) || (isRepeat && landed()));
    } catch (error) {
      if (!mayPass(error) || error.transient) throw error;
      // The store has not said whether this is an outage. It is taken for one if the store cannot be read either.
      const found = await landed().catch(() => undefined);
      if (found) return true;
      // Only a person's reply, which cannot be made again, is worth a wait on such a guess.
      if (!isReply || (found === false && calls >= REPLY_CALLS)) throw error;
      if (found === false) return attempt();
      throw new HoldpointError("storage", error.message, { cause: error.cause, transient: true });
    }
  }

  return retried(journal, attempt);
}

/**
 * The value of work that uses a journal, or undefined if it is still going on a moment after a signal has aborted. A
 * store's calls cannot be cancelled, so the work is left to end by itself.
 */
export function unlessStuck<Value>(work: Promise<Value>, signals: Caller["signals"]): Promise<Value | undefined> {
  if (!signals.some(Boolean)) return work;
  return new Promise((resolve, reject) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const forget = onAbort(signals, () => {
      timer ??= setTimeout(() => resolve(undefined), GRACE_MS);
    });
    work
      .finally(() => {
        forget();
        clearTimeout(timer);
      })
      .then(resolve, reject);
  });
}
