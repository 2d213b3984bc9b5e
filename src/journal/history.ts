import type { Json } from "../json.ts";
import type { Person } from "../person.ts";
import type { AnswerEntry, Identity, JournalRecord, RequestEntry } from "./record.ts";
import { checkedRecord, damagedRecord } from "./record-shape.ts";

export interface Request {
  readonly record: RequestEntry & JournalRecord;
  state: "open" | "answered" | "cancelled" | "stale";
  /** The record that answered or cancelled it. */
  reply?: Person & Partial<Omit<AnswerEntry, "type">> & { readonly at: string };
  /** Its answer is used up. */
  delivered?: true;
}

export interface Step {
  /** The `seq` of the attempt's start. */
  readonly start: number;
  readonly input: string;
  readonly state: "started" | "done" | "failed";
  readonly result?: Json | undefined;
  readonly error?: string;
}

export function identify({ id, key, digest, occurrence }: Identity): string {
  return JSON.stringify([id, key, digest, occurrence]);
}

/** What a journal's records add up to. Records are the only thing that changes it. */
export class History {
  /** The `seq` of the last record. */
  length = 0;
  readonly requests = new Map<string, Request>();
  readonly open = new Set<Request>();
  /** The same, by their stop's id. */
  readonly openById = new Map<string, Set<Request>>();
  /** By identity, the last request for each part of a stop. */
  readonly latest = new Map<string, Map<string, Request>>();
  /** By identity, the last attempt. */
  readonly steps = new Map<string, Step>();
  readonly shown = new Set<string>();
  /** MUSTs whose check a later step has relied on. */
  readonly standing = new Set<string>();
  readonly #passes = new Map<number, string>();
  readonly #running = new Map<number, string>();

  add(record: JournalRecord): void {
    this.#apply(checkedRecord(record, this.length + 1));
    this.length++;
  }

  #apply(record: JournalRecord): void {
    switch (record.type) {
      case "request": {
        // An answer names its request by ref, and must not be taken for the answer to another.
        if (this.requests.has(record.ref)) throw damagedRecord(record.seq, "has the ref of an earlier request");
        const request: Request = { record, state: "open" };
        const identity = identify(record);
        this.requests.set(record.ref, request);
        this.open.add(request);
        this.openById.set(record.id, (this.openById.get(record.id) ?? new Set()).add(request));
        this.latest.set(identity, (this.latest.get(identity) ?? new Map()).set(record.part, request));
        break;
      }
      case "answer":
      case "cancel":
        this.#close(record.ref, record.type === "answer" ? "answered" : "cancelled").reply = record;
        break;
      case "stale":
        for (const ref of record.refs) this.#close(ref, "stale");
        break;
      case "delivered":
        for (const ref of record.refs) this.#find(this.requests, ref).delivered = true;
        break;
      case "shown":
        this.shown.add(identify(record));
        break;
      case "check":
        if (record.passed) this.#passes.set(record.seq, identify(record));
        break;
      case "step-started":
        for (const seq of record.checks) this.standing.add(this.#find(this.#passes, seq));
        this.#running.set(record.seq, identify(record));
        this.steps.set(identify(record), { start: record.seq, input: record.input, state: "started" });
        break;
      case "step-done":
        this.#endStep(record.start, { state: "done", result: record.result });
        break;
      case "step-failed":
        this.#endStep(record.start, { state: "failed", error: record.error });
        break;
    }
  }

  #endStep(start: number, ending: Omit<Step, "start" | "input">): void {
    const identity = this.#find(this.#running, start);
    this.#running.delete(start);
    const step = this.steps.get(identity);
    // An attempt that was given up for dead may end after a later one has started.
    if (step?.start === start) this.steps.set(identity, { ...step, ...ending });
  }

  #close(ref: string, state: Request["state"]): Request {
    const request = this.#find(this.requests, ref);
    if (!this.open.delete(request)) throw damagedRecord(this.length + 1, "closes a request twice");
    this.openById.get(request.record.id)?.delete(request);
    request.state = state;
    return request;
  }

  #find<Key, Value>(map: Map<Key, Value>, key: Key): Value {
    const value = map.get(key);
    if (value === undefined) throw damagedRecord(this.length + 1, "refers to a record that is not there");
    return value;
  }
}
