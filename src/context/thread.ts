import type { Part } from "../../machines/terms.ts";
import { identify, type Request } from "../journal/history.ts";
import type { Clock, Ledger } from "../journal/ledger.ts";
import type { Entry, Identity, RequestEntry } from "../journal/record.ts";
import type { Asked, Stop } from "../spec/stop.ts";
import { type StopActor, wouldSkip } from "./machines.ts";
import { newRef } from "./ref.ts";
import { type Decided, isSecret } from "./verdict.ts";

/** The record of a reply. A secret's value is left out. */
export function replyEntry(ref: string, stop: Stop, asked: Asked, reply: Decided, actor: StopActor): Entry {
  const { by, note } = reply;
  if (reply.is === "cancel") return { type: "cancel", ref, by, note };
  const { value, unattended } = reply;
  const skip = stop.skipLine && wouldSkip(actor, value) ? stop.skipLine(unattended === true) : undefined;
  return { type: "answer", ref, value: isSecret(asked) ? undefined : value, by, note, unattended, skip };
}

/** One stop's records in a journal. */
export class Thread {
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

  /** Closes the request with this record, unless someone else closed it first. */
  async close(request: Request, entry: Entry): Promise<boolean> {
    return Boolean(await this.ledger.write(this.#now, () => (request.state === "open" ? entry : undefined)));
  }

  /** Uses the answers up, all or none. False if another caller has taken one. */
  async deliver(requests: readonly Request[]): Promise<boolean> {
    if (requests.length === 0) return true;
    const entry = { type: "delivered", refs: requests.map(({ record }) => record.ref) } as const;
    return Boolean(
      await this.ledger.write(this.#now, () => (requests.some((each) => each.delivered) ? undefined : entry)),
    );
  }

  /** Makes the stop's open requests stale, as when its check has come to pass. */
  async withdraw(): Promise<void> {
    await this.ledger.write(this.#now, ({ latest }) => {
      const open = [...(latest.get(this.#name)?.values() ?? [])].filter(({ state }) => state === "open");
      return open.length > 0 ? { type: "stale", refs: open.map(({ record }) => record.ref) } : undefined;
    });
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
