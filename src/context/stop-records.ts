import type { Part } from "../../machines/terms.ts";
import { makeStale, markUsed, staleEntry } from "../inbox/settle.ts";
import { identify, type Request, type StopFacts } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { Identity, RequestEntry } from "../journal/record.ts";
import { newRef } from "./ref.ts";

interface Raising extends Pick<RequestEntry, "spec" | "locale" | "custom" | "reason"> {
  /** False once the journal shows that there is nothing left to ask. */
  readonly wanted: () => boolean;
  /** Whether it takes the place of open requests that have its id and key, and other content. */
  readonly replaces: boolean;
}

/** Reads and writes one stop's records in a journal. */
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

  /** Undefined if the journal has never met this stop. */
  get facts(): StopFacts | undefined {
    return this.ledger.history.stops.get(this.#name);
  }

  /** Whether later calls get the same answer, as they do under `run` or with a key. */
  get lasting(): boolean {
    return (this.#identity.occurrence ?? this.#identity.key) !== undefined;
  }

  /** The part's request, if it is open or has an answer that can still be used. */
  current(part: Part): Request | undefined {
    const request = this.facts?.latest.get(part);
    const usable = request?.state === "open" || (request?.reply?.value !== undefined && !request.delivered);
    return usable ? request : undefined;
  }

  /** The open requests, raised outside `run`, that have this stop's id and key but other content. */
  otherVersions(): Request[] {
    const { id, key, digest } = this.#identity;
    return this.ledger.history
      .openWith(id, key)
      .filter(({ record }) => record.digest !== digest && record.occurrence === undefined && record.spec.id != null);
  }

  /** Gives the part's current request, and makes one if there is none and it is still wanted. */
  async raise(part: Part, { wanted, replaces, ...about }: Raising): Promise<{ request?: Request; made: boolean }> {
    const ref = newRef();
    let request = this.current(part);
    // Older versions are closed first, so that a crash never leaves one open beside the new request.
    while (!request) {
      const written = await this.ledger.write(this.#now, () => {
        request = this.current(part);
        if (request || !wanted()) return undefined;
        const replacement = replaces ? staleEntry(this.otherVersions(), true) : undefined;
        return replacement ?? { type: "request", ref, ...this.#identity, part, ...about };
      });
      if (!written) break;
      if (written.type === "request") request = this.ledger.history.requests.get(ref);
    }
    return { request, made: request?.record.ref === ref };
  }

  /** Marks the answers as used. Gives false if another caller has used one. */
  markUsed(requests: readonly Request[]): Promise<boolean> {
    return markUsed(this.ledger, this.#now, requests);
  }

  /** Closes what the stop has left open, such as a retry for a check that has since passed. */
  closeOpen(): Promise<void> {
    return makeStale(this.ledger, this.#now, () => [...(this.facts?.latest.values() ?? [])]);
  }

  /** Gives the record's `seq`. */
  async recordCheck(passed: boolean): Promise<number> {
    const record = await this.ledger.write(this.#now, () => ({ type: "check", ...this.#identity, passed }));
    return record?.seq as number;
  }

  /** Shows a display-only box or a skip line, unless that has been done. A crash may repeat it, but never lose it. */
  async showOnce(show: () => Promise<boolean>): Promise<void> {
    if (this.facts?.shown || !(await show()) || !this.lasting) return;
    await this.ledger.write(this.#now, () => ({ type: "shown", ...this.#identity }));
  }
}
