import { unlessAborted } from "../../common/abort.ts";
import { Queue, type Turn } from "../../common/queue.ts";
import type { InputStream } from "./streams.ts";

/** Keyed by stream and not by host, since two hosts on one terminal share its keyboard and its screen. */
const screens = new Queue<InputStream>();

/** The request that has just been replied to on each stream, and the turn that it has not yet given up. */
const replied = new WeakMap<InputStream, { readonly ref: string; readonly turn: Turn }>();

/**
 * Runs `work` once earlier prompts on this stream are over. An abort leaves the queue at once, with undefined.
 *
 * A refused reply brings the same request straight back, so it keeps its turn until the event loop's next round.
 * Otherwise another request would be shown in between, and the retyped reply would answer that one.
 */
export async function inTurn<Result>(
  input: InputStream,
  ref: string,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const last = replied.get(input);
  const turn = last && last.ref === ref && replied.delete(input) ? last.turn : screens.turn(input);
  await unlessAborted(turn.take(), signal);
  if (signal.aborted) return void turn.leave();
  try {
    return await work();
  } finally {
    const kept = { ref, turn };
    replied.set(input, kept);
    setImmediate(() => replied.get(input) === kept && replied.delete(input) && turn.leave());
  }
}
