import { requestTable } from "../../machines/request.ts";
import type { Part } from "../../machines/terms.ts";
import { expireIfDue, makeStale, staleEntry } from "../inbox/settle.ts";
import { identify, type Request, type StopFacts } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { Entry, Identity, RequestEntry } from "../journal/record.ts";
import type { RaisedStop } from "./raised-stop.ts";
import { newRef, passingRef } from "./ref.ts";
import { termsFor } from "./request-terms.ts";

/** Reads and writes one stop's records in a journal. */
export class StopRecords {
  readonly ledger: Ledger;
  /** The caller has stopped waiting for a stuck journal, so no answer may be used up on its behalf. */
  abandoned = false;
  readonly #identity: Identity;
  readonly #name: string;
  readonly #raised: RaisedStop;
  readonly #now: Clock;
  /** The length of the journal when the stop was raised. */
  readonly #startedAt: number;
  #facts: StopFacts | undefined;
  #last: Request | undefined;

  constructor(ledger: Ledger, identity: Identity, raised: RaisedStop, now: Clock) {
    this.#raised = raised;
    this.#startedAt = ledger.history.length;
    this.ledger = ledger;
    this.#identity = identity;
    this.#name = identify(identity);
    this.#now = now;
  }

  /** Undefined if the journal has never met this stop. */
  get facts(): StopFacts | undefined {
    this.#facts ??= this.ledger.history.stops.get(this.#name);
    return this.#facts;
  }

  /** The last request for each of the stop's parts. */
  get requests(): readonly Request[] {
    return this.facts?.latest ?? [];
  }

  /** Whether later calls get the same answer, as they do under `run` or with a key. */
  get lasting(): boolean {
    return (this.#identity.occurrence ?? this.#identity.key) !== undefined;
  }

  /** The part's request, if it is open or has an answer that can still be used. */
  current(part: Part): Request | undefined {
    const request = this.requests.find(({ record }) => record.part === part);
    if (!request || request.state === "open") return request;
    const secret = request.reply?.value === undefined && !request.reply?.unloaded;
    return requestTable.next(request.state, { type: "replay" }, { secret }) && request;
  }

  /** Whether a newer version was raised between two of this stop's questions, when it had no request to close. */
  get replaced(): boolean {
    if (!this.#last?.reply) return false;
    const since = Math.max(this.#last.reply.seq, this.#startedAt);
    return this.#otherVersions().some(({ record }) => record.seq > since);
  }

  /** Goes on with the part's current request, if it has one. */
  resume(part: Part): { request: Request; made: false } | undefined {
    const request = this.current(part);
    this.#last = request ?? this.#last;
    return request && { request, made: false };
  }

  /** Makes a request for the part if it is still wanted. If another writer has just made one, it gives that. */
  async raise(
    part: Part,
    about: Pick<RequestEntry, "spec" | "locale" | "custom" | "reason">,
  ): Promise<{ request?: Request; made: boolean }> {
    let request: Request | undefined;
    const ref = this.ledger.journal ? newRef() : passingRef();
    const entry = {
      type: "request",
      ref,
      ...this.#identity,
      shownKey: this.#raised.shownKey,
      api: this.#raised.api,
      part,
      ...about,
    } as const;
    // Older versions are closed first, so that a crash never leaves one open beside the new request.
    while (!request) {
      const decide = (time: number): Entry | undefined => {
        request = this.current(part);
        if (request || this.replaced || this.#raised.wanted?.() === false) return undefined;
        return (
          staleEntry(this.#otherVersions(), true) ?? {
            ...entry,
            ...termsFor(this.#raised, part, this.#requestsSoFar(), time),
          }
        );
      };
      const timed = this.#raised.stop.hold?.deadline !== undefined;
      const written = await (timed
        ? this.ledger.writeTimed(this.#now, decide)
        : this.ledger.write(this.#now, () => decide(0)));
      if (!written) break;
      if (written.type === "request") request = this.ledger.history.requests.get(ref);
    }
    this.#last = request ?? this.#last;
    return { request, made: request?.record.ref === ref };
  }

  /** The stop's requests, but for those of an earlier call whose answers did not last. */
  #requestsSoFar(): Request[] {
    return this.requests.filter(
      (each) => this.lasting || each === this.#last || each.state === "open" || each.state === "answered",
    );
  }

  /** The request at which this stop's deadline passed, if it has. The expiry is recorded now if it was not before. */
  async expired(): Promise<Request | undefined> {
    const all = this.requests;
    for (const request of all) await expireIfDue({ ledger: this.ledger, request }, this.#now);
    return all.find(({ state }) => state === "expired");
  }

  /** The open requests that this stop would replace: raised outside `run`, with its id and key but other content. */
  #otherVersions(): Request[] {
    const { id, key, digest, replaces } = this.#raised;
    return (replaces ? this.ledger.history.openWith(id, key) : []).filter(
      ({ record }) => record.digest !== digest && record.occurrence === undefined && record.spec.id != null,
    );
  }

  /** Gives the ref of the request that is left open, if there is one. */
  abandon(): string | undefined {
    this.abandoned = true;
    return this.#last?.state === "open" ? this.#last.record.ref : undefined;
  }

  get hasOpen(): boolean {
    return this.requests.some(({ state }) => state === "open");
  }

  /** Closes what the stop has left open, such as a retry for a check that has since passed. */
  closeOpen(): Promise<void> {
    return makeStale(this.ledger, this.#now, () => this.requests);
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
