import type { Part } from "../../machines/terms.ts";
import { makeStale, markUsed } from "../inbox/settle.ts";
import { identify, type Request } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { Identity, RequestEntry } from "../journal/record.ts";
import { newRef } from "./ref.ts";

/** One stop's records in a journal. */
export class StopRecords {
  readonly ledger: Ledger;
  readonly #identity: Identity;
  readonly #name: string;
  readonly #now: Clock;

  constructor(ledger: Ledger, identity: Identity, now: Clock) {
    this.ledger = ledger;
    this.#identity = identity;
    this.#name = identify(identity);
    this.#now = now;
  }

  /** Whether what happens here stands for later calls: under `run`, or for a key. */
  get lasting(): boolean {
    return (this.#identity.occurrence ?? this.#identity.key) !== undefined;
  }

  /** Whether a step has relied on this stop's check, and may since have changed what it checks. */
  get checkStands(): boolean {
    return this.ledger.history.standing.has(this.#name);
  }

  /** The part's request, if it is open or has an answer that can still be used. */
  current(part: Part): Request | undefined {
    const request = this.ledger.history.latest.get(this.#name)?.get(part);
    const usable = request?.state === "open" || (request?.reply?.value !== undefined && !request.delivered);
    return usable ? request : undefined;
  }

  /** The part's current request, which is made if there is none and one is still wanted. */
  async raise(
    part: Part,
    about: Pick<RequestEntry, "spec" | "locale" | "custom" | "reason">,
    wanted = (): boolean => true,
  ): Promise<[request: Request | undefined, made: boolean]> {
    let found = this.current(part);
    if (found) return [found, false];
    const ref = newRef();
    await this.ledger.write(this.#now, () => {
      found = this.current(part);
      return found || !wanted() ? undefined : { type: "request", ref, ...this.#identity, part, ...about };
    });
    return [found ?? this.ledger.history.requests.get(ref), !found];
  }

  /** Marks the answers as used. Gives false if another caller has used one. */
  markUsed(requests: readonly Request[]): Promise<boolean> {
    return markUsed(this.ledger, this.#now, requests);
  }

  /** Closes what the stop has left open, such as a retry for a check that has since passed. */
  closeOpen(): Promise<void> {
    return makeStale(this.ledger, this.#now, ({ latest }) => [...(latest.get(this.#name)?.values() ?? [])]);
  }

  /** Gives the record's `seq`. */
  async recordCheck(passed: boolean): Promise<number> {
    const record = await this.ledger.write(this.#now, () => ({ type: "check", ...this.#identity, passed }));
    return record?.seq as number;
  }

  /** Puts out a display-only box or a skip line, unless that has been done. A crash may repeat it, but never lose it. */
  async showOnce(show: () => Promise<boolean>): Promise<void> {
    if (this.ledger.history.shown.has(this.#name) || !(await show()) || !this.lasting) return;
    await this.ledger.write(this.#now, () => ({ type: "shown", ...this.#identity }));
  }
}
