import { withSignal } from "../common/abort.ts";
import type { Request } from "../journal/history.ts";
import type { Ledger } from "../journal/ledger.ts";

/** How often a journal is read for answers from elsewhere. */
const POLL_MS = 200;

interface Wait {
  readonly request: Request;
  readonly controller: AbortController;
  failure?: unknown;
}

/** Polls one journal for as long as anything waits on it, with one read for all of them. */
class Watcher {
  readonly #ledger: Ledger;
  readonly #waits = new Set<Wait>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  add(wait: Wait): void {
    this.#waits.add(wait);
    this.#schedule();
  }

  remove(wait: Wait): void {
    this.#waits.delete(wait);
    if (this.#waits.size > 0) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedule(): void {
    if (this.#ledger.journal && this.#waits.size > 0) this.#timer ??= setTimeout(() => this.#poll(), POLL_MS);
  }

  async #poll(): Promise<void> {
    const failure = await this.#ledger.refresh().catch((error: unknown) => error);
    for (const wait of this.#waits) {
      wait.failure ??= failure;
      if (failure || wait.request.state !== "open") wait.controller.abort();
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#schedule();
  }
}

const watchers = new WeakMap<Ledger, Watcher>();

/**
 * Runs a task with a signal that aborts when the request is settled elsewhere, or when one of `signals` aborts. If the
 * journal cannot be read meanwhile, the task is aborted too, and this rejects.
 */
export function whileOpen<Result>(
  { ledger, request }: { readonly ledger: Ledger; readonly request: Request },
  signals: readonly (AbortSignal | undefined)[],
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const watcher = watchers.get(ledger) ?? new Watcher(ledger);
  watchers.set(ledger, watcher);
  return withSignal(signals, async (signal, controller) => {
    const wait: Wait = { request, controller };
    if (request.state !== "open") controller.abort();
    watcher.add(wait);
    const result = await task(signal).finally(() => watcher.remove(wait));
    if (wait.failure) throw wait.failure;
    return result;
  });
}
