import { Queue } from "../common/queue.ts";
import { createHoldpoint } from "../engine/holdpoint.ts";
import { makeStale } from "../inbox/settle.ts";
import { portableHash } from "../journal/digest.ts";
import { identify } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { type Clock, Ledger } from "../journal/ledger.ts";
import { literal } from "../stops/calls/literal.ts";

/** The id of the step that marks the end of a repeat. */
const END = "mcp-call-end";

/** A digest of what makes two calls the same: the tool, its arguments and the caller. */
export function subjectOf(...facts: unknown[]): string {
  return portableHash(literal(facts)).slice(0, 24);
}

export function callId(subject: string, repeat: number): string {
  return `${subject}#${repeat}`;
}

/**
 * Numbers identical calls in the journal, for a protocol such as MCP whose call ids change with each attempt. An
 * attempt belongs to the first repeat that has not ended, and a repeat's answers end with it.
 */
export class Repeats {
  readonly #journal: Journal;
  readonly #now: Clock | undefined;
  readonly #queue = new Queue<string>();

  constructor(journal: Journal, now: Clock | undefined) {
    this.#journal = journal;
    this.#now = now;
  }

  /** Gives the task the current repeat's number. Identical calls run one after another, so two cannot share a yes. */
  take<Result>(subject: string, task: (repeat: number) => Promise<Result>): Promise<Result> {
    return this.#queue.run(async () => {
      const { steps } = (await Ledger.open(this.#journal)).history;
      return task(firstNot((repeat) => steps.has(identify({ id: END, key: callId(subject, repeat) }))));
    }, subject);
  }

  /** Closes the open requests that are keyed to this subject's calls. Gives false if there were none. */
  async closeRequests(subject: string): Promise<boolean> {
    const ledger = await Ledger.open(this.#journal);
    const requests = [...ledger.history.open].filter(({ record }) => record.key?.includes(`${subject}#`));
    await makeStale(ledger, this.#now ?? Date.now, () => requests);
    return requests.length > 0;
  }

  async end(subject: string, repeat: number): Promise<void> {
    const ctx = createHoldpoint({ journal: this.#journal, now: this.#now });
    await ctx.step(END, () => undefined, { key: callId(subject, repeat), repeatable: true });
  }
}

/** The first repeat that has not ended. They end in order, so it is found by doubling a stride and then halving it. */
export function firstNot(ended: (repeat: number) => boolean): number {
  let stride = 1;
  while (ended(stride)) stride *= 2;
  let last = 0;
  for (; stride >= 1; stride /= 2) if (ended(last + stride)) last += stride;
  return last + 1;
}
