// One run of the hook for a held call. It has a key of its own, so that no two calls share an answer, and a lease on
// that key, which shows whether it is still alive: a hook can be killed with no signal.
import { type LeftRequest, mayTakeOver } from "../../../machines/takeover.ts";
import { HoldpointError } from "../../common/error.ts";
import { createHoldpoint } from "../../engine/holdpoint.ts";
import { newRef } from "../../engine/ref.ts";
import { withdraw } from "../../inbox/withdraw.ts";
import { identify, isOverdue, type Request } from "../../journal/history.ts";
import type { Journal, Lease } from "../../journal/journal.ts";
import { Ledger, timeOf } from "../../journal/ledger.ts";
import type { Run, Runs } from "../../journal/runs.ts";
import { fileJournal } from "../../journal/stores/file/journal.ts";

/** The id of the step that marks an invocation's answers as used, where no tool call's step does. */
const END = "hook-end";

export class Invocation {
  readonly key: string;
  /** It goes on with the requests of a dead hook. */
  readonly isHeir: boolean;
  readonly #journal: Journal;
  readonly #lease: Lease;

  private constructor(key: string, journal: Journal, lease: Lease, isHeir: boolean) {
    this.key = key;
    this.isHeir = isHeir;
    this.#journal = journal;
    this.#lease = lease;
  }

  /** Takes over from a dead hook whose key has this prefix, or else starts afresh with such a key. */
  static async begin(runs: Runs, run: Run, prefix: string): Promise<Invocation> {
    for await (const left of Invocation.abandoned(runs, run, prefix)) return left;
    const key = prefix + newRef();
    const lease = await leaseOn(runs, run, key);
    if (!lease) throw new HoldpointError("storage", `${runs.where} gave no lease for this call. Try it again.`);
    return new Invocation(key, run.journal, lease, false);
  }

  /** Takes over, one at a time and oldest first, from the dead hooks whose requests could still be used. */
  static async *abandoned(runs: Runs, run: Run, prefix: string): AsyncGenerator<Invocation> {
    const ledger = await Ledger.open(run.journal);
    for (const key of await keysLeft(ledger, prefix)) {
      const lease = await leaseOn(runs, run, key);
      if (!lease) continue;
      // Its hook may have finished just before it let go.
      await ledger.refresh();
      if ((await keysLeft(ledger, key)).includes(key)) yield new Invocation(key, run.journal, lease, true);
      else await lease.release();
    }
  }

  /** Withdraws its open requests, except for `kept`. */
  async withdrawAll(note: string, kept?: string): Promise<void> {
    for (const { state, record } of await this.#requests()) {
      if (state !== "open" || record.ref === kept) continue;
      await withdraw(this.#journal, record.ref, { by: "holdpoint", note }).catch((error) => {
        // It was settled in the same moment.
        if (error?.code !== "closed" && error?.code !== "expired") throw error;
      });
    }
  }

  /** Leaves nothing that a person could still answer, or that a later call could use. */
  async end(note: string): Promise<void> {
    try {
      await this.withdrawAll(note);
      if ((await this.#requests()).some(({ state, step }) => state === "answered" && !step))
        await createHoldpoint({ journal: this.#journal }).step(END, () => undefined, {
          key: this.key,
          repeatable: true,
        });
    } finally {
      await this.#lease.release();
    }
  }

  async #requests(): Promise<Request[]> {
    return byKey(await Ledger.open(this.#journal), this.key).get(this.key) ?? [];
  }
}

/** A journal has one lease, so each key borrows that of a journal which is never written to. */
function leaseOn(runs: Runs, run: Run, key: string): Promise<Lease | undefined> {
  return (runs.many ? runs.open(`${run.name}.${key}`).journal : fileJournal(`${run.place}.${key}`)).lease();
}

/** The keys with this prefix whose requests could be taken over, if their hooks are dead. */
async function keysLeft(ledger: Ledger, prefix: string): Promise<string[]> {
  const earlier = byKey(ledger, prefix);
  const time = earlier.size > 0 ? await timeOf(ledger.journal, Date.now) : 0;
  const factsOf = (request: Request): LeftRequest => ({
    state: request.state,
    refusal: request.reply?.value === false,
    overdue: isOverdue(request, time),
    spent: request.step !== undefined || ledger.history.steps.has(identify({ id: END, key: request.record.key })),
  });
  return [...earlier].filter(([, requests]) => mayTakeOver(requests.map(factsOf))).map(([key]) => key);
}

function byKey({ history }: Ledger, prefix: string): Map<string, Request[]> {
  const found = new Map<string, Request[]>();
  for (const request of history.requests.values()) {
    const { key } = request.record;
    if (key?.startsWith(prefix)) found.set(key, [...(found.get(key) ?? []), request]);
  }
  return found;
}
