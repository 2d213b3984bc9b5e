import { requestTable } from "../../machines/request.ts";
import type { GrantFacts, RequestEvent, RequestFacts, RequestState } from "../../machines/terms.ts";
import type { Json } from "../common/json.ts";
import type { Person } from "../common/person.ts";
import type { AnswerEntry, Identity, JournalRecord, ReplyEntry, RequestEntry } from "./record.ts";
import { damagedRecord } from "./record-shape.ts";

interface Unloadable {
  /** The value or result was too large to keep, and is in the record with this `seq`. The ledger reads it on demand. */
  readonly unloaded?: number | undefined;
}

export interface Request {
  /** Its `spec` is emptied once the request is closed. `Ledger.reread` gives the whole record. */
  record: RequestEntry & JournalRecord;
  state: RequestState;
  /** The record that closed it, unless it went stale. */
  reply?: Person & Partial<Omit<AnswerEntry, "type">> & Pick<JournalRecord, "type" | "at" | "seq"> & Unloadable;
  /** It went stale because a newer request with the same id and key took its place. */
  replaced?: true | undefined;
  /** The yeses that came before the one that makes up its quorum. */
  approvals?: (ReplyEntry & JournalRecord)[];
  /** For a tool call that it approved: the identity of the step that ran it. */
  step?: string;
}

/** A yes that also covers calls like the one that it answered. Its id is the ref of that request. */
export interface Grant extends GrantFacts, Person {
  readonly id: string;
  readonly since: string;
  revoked?: Person & { readonly at: string };
}

const HOUR_MS = 3_600_000;

/** What the machine of a request needs to know of it. */
export function factsOf({ record, approvals }: Request): RequestFacts {
  return { hold: record.hold, approvals: approvals?.map(({ by }) => by as string) };
}

/** Whether its deadline has passed, which may not be recorded yet. */
export function isOverdue({ record }: Pick<Request, "record">, time: number): boolean {
  return record.hold?.expires !== undefined && time >= Date.parse(record.hold.expires);
}

export interface Step extends Unloadable {
  /** The `seq` of the attempt's start. */
  readonly start: number;
  readonly input: string;
  readonly state: "started" | "done" | "failed";
  readonly result?: Json | undefined;
  readonly error?: string;
}

/** What the journal holds about one stop. */
export interface StopFacts {
  /** The last request for each part of the stop. */
  latest: readonly Request[];
  /** Its display-only box or its skip line has been shown. */
  shown?: true;
  /** A step started after its check had passed. */
  checkReliedOn?: true;
  /** Who first cancelled or withdrew it, or chose to stop at its failed check. */
  backedOut?: Request["reply"];
}

/** An identity as one string, to look it up by. The lengths say where each text ends, so no two share a string. */
export function identify({ id, key, digest, occurrence }: Identity): string {
  return [occurrence, id.length, key?.length, digest?.length, id, key, digest].join(" ");
}

/** The state that a journal's records add up to. Every reader gets it from here, and only `add` changes it. */
export class History {
  /** The `seq` of the last record. */
  length = 0;
  readonly requests = new Map<string, Request>();
  readonly open = new Set<Request>();
  /** The open requests, by their id alone and by their id and key. It is made on first use, which a replay never makes. */
  #openByName: Map<string, Set<Request>> | undefined;
  /** By identity. */
  readonly stops = new Map<string, StopFacts>();
  /** The requests about tool calls, by key, which is the call's id. */
  readonly callRequests = new Map<string | undefined, Request[]>();
  /** By identity, the last attempt. */
  readonly steps = new Map<string, Step>();
  /** By id. */
  readonly grants = new Map<string, Grant>();
  /** The same, by conversation. */
  readonly grantsIn = new Map<string, Grant[]>();
  /** By identity, where and when each tool call that the policy denied was recorded. */
  readonly denials = new Map<string, Pick<JournalRecord, "seq" | "at">>();
  /** For each tool call that ran as an edit, by the key of its own step, the key of the step that ran in its place. */
  readonly editedInto = new Map<string, string>();
  /** The keys of the requests and steps in format 1, where a tool call had another identity. */
  readonly format1Keys = new Set<string | undefined>();
  /** By `seq`, the stop of each check that passed, and the identity of each step that is running. */
  readonly #passedChecks = new Map<number, StopFacts>();
  readonly #running = new Map<number, string>();

  /** Takes the next record, whose shape the caller has checked. With `unload`, its value or result is not kept. */
  add(record: JournalRecord, unload = false): void {
    this.#apply(record, unload ? record.seq : undefined);
    this.length++;
  }

  /** Whether `add` would take this record from an asker. It changes nothing. */
  admits(record: JournalRecord): boolean {
    const allows = (refs: readonly string[], event: RequestEvent): boolean =>
      new Set(refs).size === refs.length &&
      refs.every(
        (ref) => this.requests.has(ref) && requestTable.next((this.requests.get(ref) as Request).state, event, {}),
      );
    switch (record.type) {
      case "request":
        return !this.requests.has(record.ref);
      case "stale":
      case "delivered":
        return allows(record.refs, record);
      case "step-started":
        return (
          record.checks.every((seq) => this.#passedChecks.has(seq)) &&
          (record.call?.refs ?? []).every((ref) => this.requests.has(ref))
        );
      case "step-done":
      case "step-failed":
        return this.#running.has(record.start);
      default:
        return record.type === "shown" || record.type === "check" || record.type === "denied";
    }
  }

  /** The open requests with this id, and with this key if one is given. */
  openWith(id: string, key?: string): Request[] {
    if (!this.#openByName) {
      this.#openByName = new Map();
      for (const request of this.open) this.#index(request);
    }
    return [...(this.#openByName.get(identify({ id, key })) ?? [])];
  }

  /** Files a request under its names if it is open, and takes it out if it is not. */
  #index(request: Request): void {
    const byName = this.#openByName;
    if (!byName) return;
    const { id, key } = request.record;
    for (const name of [identify({ id }), identify({ id, key })]) {
      const named = byName.get(name) ?? new Set();
      if (this.open.has(request)) byName.set(name, named.add(request));
      else if (named.delete(request) && named.size === 0) byName.delete(name);
    }
  }

  #apply(record: JournalRecord, unloaded: number | undefined): void {
    switch (record.type) {
      case "request": {
        // An answer names its request by ref, and must not be taken for the answer to another.
        if (this.requests.has(record.ref)) throw damagedRecord(record.seq, "has the ref of an earlier request");
        const request: Request = { record, state: requestTable.start({}) };
        this.requests.set(record.ref, request);
        this.open.add(request);
        this.#index(request);
        const stop = this.#stop(record);
        const at = stop.latest.findIndex((each) => each.record.part === record.part);
        stop.latest = at < 0 ? stop.latest.concat(request) : stop.latest.with(at, request);
        if (record.v === 1) this.format1Keys.add(record.key);
        if (record.offers) append(this.callRequests, record.key, request);
        break;
      }
      case "answer":
      case "cancel":
      case "withdrawn":
      case "expired": {
        const request = this.#move(record.ref, record);
        request.reply = unloaded ? { ...record, unloaded, value: undefined, input: undefined } : record;
        const stops =
          record.type === "answer"
            ? request.record.part === "retry" && record.value === "stop"
            : record.type !== "expired";
        if (stops) this.#stop(request.record).backedOut ??= request.reply;
        if (record.type === "answer") this.#noteGrant(request, record);
        break;
      }
      case "approval": {
        const request = this.#move(record.ref, record);
        request.approvals = [...(request.approvals ?? []), record];
        break;
      }
      case "denied":
        this.denials.set(identify(record), { seq: record.seq, at: record.at });
        break;
      case "revoked":
        this.#find(this.grants, record.grant).revoked ??= record;
        break;
      case "stale":
        for (const ref of record.refs) this.#move(ref, record).replaced = record.replaced;
        break;
      case "delivered":
        for (const ref of record.refs) this.#move(ref, record);
        break;
      case "shown":
        this.#stop(record).shown = true;
        break;
      case "check":
        if (record.passed) this.#passedChecks.set(record.seq, this.#stop(record));
        break;
      case "step-started":
        for (const seq of record.checks) this.#find(this.#passedChecks, seq).checkReliedOn = true;
        for (const ref of record.call?.refs ?? []) this.#find(this.requests, ref).step = identify(record);
        if (record.call?.editOf !== undefined) this.editedInto.set(record.call.editOf, record.key as string);
        // The step of a tool call has the call's key, a space and a digest.
        if (record.v === 1) this.format1Keys.add(record.key?.replace(/ \w{32}$/, ""));
        this.#running.set(record.seq, identify(record));
        this.steps.set(identify(record), { start: record.seq, input: record.input, state: "started" });
        break;
      case "step-done":
        this.#endStep(record.start, { state: "done", result: unloaded ? undefined : record.result, unloaded });
        break;
      case "step-failed":
        this.#endStep(record.start, { state: "failed", error: record.error });
        break;
    }
  }

  /** Keeps the grant that an answer gives, and checks the one that it uses. */
  #noteGrant(
    { record: { ref: id, offers } }: Request,
    { grant, granted, by, note, at, seq }: AnswerEntry & JournalRecord,
  ): void {
    if (granted !== undefined && this.#find(this.grants, granted).revoked)
      throw damagedRecord(seq, "uses a revoked grant");
    if (!grant) return;
    const ends = Date.parse(at) + HOUR_MS;
    if (!offers?.grant || Number.isNaN(ends)) throw damagedRecord(seq, "gives a grant that was not offered");
    const scope = offers.grant;
    const made = { id, scope, by, note, since: at, expires: grant === "1h" ? new Date(ends).toISOString() : undefined };
    this.grants.set(id, made);
    append(this.grantsIn, scope.conversation, made);
  }

  #stop(identity: Identity): StopFacts {
    const name = identify(identity);
    let facts = this.stops.get(name);
    if (!facts) {
      facts = { latest: [] };
      this.stops.set(name, facts);
    }
    return facts;
  }

  #endStep(start: number, ending: Omit<Step, "start" | "input">): void {
    const identity = this.#find(this.#running, start);
    this.#running.delete(start);
    const step = this.steps.get(identity);
    // An attempt that was given up for dead may end after a later one has started.
    if (step?.start === start) this.steps.set(identity, { ...step, ...ending });
  }

  /** Takes a request to its next state. A record that the machine does not allow there is damage. */
  #move(ref: string, event: RequestEvent): Request {
    const request = this.#find(this.requests, ref);
    const state = requestTable.next(request.state, event, factsOf(request));
    if (!state) {
      const misuse = request.state === "open" ? "goes against its request's hold" : "closes a request twice";
      const problem = event.type === "delivered" ? "uses an answer that is not there to use" : misuse;
      throw damagedRecord(this.length + 1, problem);
    }
    request.state = state;
    if (state === "open" || !this.open.delete(request)) return request;
    request.record = withoutSpec(request.record);
    this.#index(request);
    return request;
  }

  #find<Key, Value>(map: Map<Key, Value>, key: Key): Value {
    const value = map.get(key);
    if (value === undefined) throw damagedRecord(this.length + 1, "refers to a record that is not there");
    return value;
  }
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

const NO_SPEC = Object.freeze({});

export function withoutSpec(record: Request["record"]): Request["record"] {
  return { ...record, spec: NO_SPEC };
}
