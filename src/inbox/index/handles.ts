import type { Journal } from "../../journal/journal.ts";
import type { Run, Runs } from "../../journal/runs.ts";

const MAX_BYTES = 24 * 1024 * 1024;
/** What a handle and its ledger cost with no records. */
const HANDLE_BYTES = 12 * 1024;

/** The journals that were used most lately. Each keeps its ledger alive, so that only its new records are read. */
export class Handles {
  readonly #runs: Runs;
  /** The one that was used longest ago is first. */
  readonly #cached = new Map<string, { readonly run: Run; readonly bytes: number }>();
  /** Runs that their names do not lead to, such as a file that ends in `.JSONL`. */
  readonly #unnamed = new Map<string, Run>();
  #bytes = 0;

  constructor(runs: Runs) {
    this.#runs = runs;
  }

  /** Takes a run that the store has listed, and gives its name. */
  learn(run: Run): string {
    try {
      if (this.#runs.open(run.name).place === run.place) return run.name;
    } catch {
      // No new run could have this name.
    }
    if (!this.#unnamed.has(run.name)) this.#unnamed.set(run.name, run);
    return run.name;
  }

  /** The cached run, which from now on counts as `historyBytes` large. */
  use(name: string, historyBytes = 0): Run {
    // A very long run counts as half of the room, or the use of any other would have it read again from its start.
    const kept = { run: this.peek(name), bytes: Math.min(HANDLE_BYTES + historyBytes, MAX_BYTES / 2) };
    this.drop(name);
    for (const oldest of this.#cached.keys()) {
      if (this.#bytes + kept.bytes <= MAX_BYTES) break;
      this.drop(oldest);
    }
    this.#cached.set(name, kept);
    this.#bytes += kept.bytes;
    return kept.run;
  }

  /** For one pass over many runs, which must not push out those that are in use. */
  peek(name: string): Run {
    return this.#cached.get(name)?.run ?? this.#unnamed.get(name) ?? this.#runs.open(name);
  }

  holds(name: string, journal: Journal): boolean {
    return this.#cached.get(name)?.run.journal === journal;
  }

  drop(name: string): void {
    this.#bytes -= this.#cached.get(name)?.bytes ?? 0;
    this.#cached.delete(name);
  }
}
