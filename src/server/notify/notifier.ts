import type { Journal } from "../../journal/journal.ts";
import { TIMING, type Timing } from "./plan.ts";
import { Sender, type SenderOptions } from "./sender.ts";
import type { Target } from "./targets.ts";

export interface NotifierOptions extends Omit<SenderOptions, "timing"> {
  notebook(name: string): Journal;
  readonly timing?: Timing;
}

/**
 * Tells the targets of each request that waits, and gives a function that stops. Each target has a sender and a notebook
 * of its own, so one that is down delays no other.
 */
export function startNotifying(targets: readonly Target[], options: NotifierOptions): () => Promise<void> {
  const { notebook, timing = TIMING } = options;
  const senders = targets.map((target) => new Sender(target, notebook(`notify-${target.key}`), { ...options, timing }));
  return async () => {
    await Promise.all(senders.map((sender) => sender.close()));
  };
}
