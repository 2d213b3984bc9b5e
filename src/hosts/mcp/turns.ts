import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { createHoldpoint, type Journal } from "../../index.ts";
import { literal } from "../tools/literal.ts";

const END = "mcp-call-end";

/** What makes two calls the same: the tool, its arguments and who calls. */
export function subjectOf(...facts: unknown[]): string {
  return bytesToHex(sha256(utf8ToBytes(literal(facts)))).slice(0, 24);
}

/**
 * MCP has no id that lasts from one attempt at a call to the next. So identical calls are numbered in the journal:
 * each attempt belongs to the first turn that has not ended, and a turn's answers end with it.
 */
export class Turns {
  readonly #journal: Journal;
  readonly #now: (() => Date | number) | undefined;
  readonly #ended = new Map<string, number>();
  readonly #queues = new Map<string, Promise<unknown>>();
  #read = 0;

  constructor(journal: Journal, now: (() => Date | number) | undefined) {
    this.#journal = journal;
    this.#now = now;
  }

  /** Runs identical calls one after another, so that two at once cannot share a yes. */
  take<Result>(subject: string, task: (turn: number) => Promise<Result>): Promise<Result> {
    const result = Promise.resolve(this.#queues.get(subject)).then(async () => task(await this.#current(subject)));
    const leave = (): void => {
      if (this.#queues.get(subject) === last) this.#queues.delete(subject);
    };
    const last = result.then(leave, leave);
    this.#queues.set(subject, last);
    return result;
  }

  async end(subject: string, turn: number): Promise<void> {
    const ctx = createHoldpoint({ journal: this.#journal, now: this.#now });
    await ctx.step(END, () => undefined, { key: callId(subject, turn), repeatable: true });
  }

  async #current(subject: string): Promise<number> {
    for (const record of await this.#journal.read(this.#read)) {
      this.#read = Math.max(this.#read, record.seq);
      if (record.type !== "step-started" || record.id !== END) continue;
      const [ended = "", turn] = String(record.key).split("#");
      this.#ended.set(ended, Math.max(Number(turn), this.#ended.get(ended) ?? 0));
    }
    return (this.#ended.get(subject) ?? 0) + 1;
  }
}

export function callId(subject: string, turn: number): string {
  return `${subject}#${turn}`;
}
