import { HoldpointError } from "../error.ts";
import type { Json } from "../json.ts";
import { quote } from "../spec/issues.ts";
import {
  type AnswerEntry,
  FORMAT_VERSION,
  type Identity,
  type JournalRecord,
  type Person,
  type RequestEntry,
} from "./record.ts";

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
  /** How many times it has been started. */
  readonly attempts: number;
  state: "started" | "done" | "failed";
  result?: Json | undefined;
  error?: string;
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
  /** By identity, the last request for each part of a stop. */
  readonly latest = new Map<string, Map<string, Request>>();
  /** By identity, the last attempt. */
  readonly steps = new Map<string, Step>();
  readonly shown = new Set<string>();
  /** MUSTs whose check a later step has relied on. */
  readonly standing = new Set<string>();
  readonly #passes = new Map<number, string>();
  readonly #running = new Map<number, Step>();

  add(record: JournalRecord): void {
    if (record.v > FORMAT_VERSION)
      throw this.#damaged(`is in format ${quote(record.v)}. Upgrade holdpoint to open it.`);
    if (record.seq !== this.length + 1) throw this.#damaged("is missing. Restore the journal from a copy.");
    this.#apply(record);
    this.length++;
  }

  #apply(record: JournalRecord): unknown {
    switch (record.type) {
      case "request": {
        const request: Request = { record, state: "open" };
        const identity = identify(record);
        this.requests.set(record.ref, request);
        this.open.add(request);
        return this.latest.set(identity, (this.latest.get(identity) ?? new Map()).set(record.part, request));
      }
      case "answer":
      case "cancel":
        this.#close(record.ref, record.type === "answer" ? "answered" : "cancelled").reply = record;
        return;
      case "stale":
        return record.refs.map((ref) => this.#close(ref, "stale"));
      case "delivered":
        for (const ref of record.refs) this.#find(this.requests, ref).delivered = true;
        return;
      case "shown":
        return this.shown.add(identify(record));
      case "check":
        return record.passed && this.#passes.set(record.seq, identify(record));
      case "step-started": {
        const identity = identify(record);
        const attempts = (this.steps.get(identity)?.attempts ?? 0) + 1;
        const step: Step = { start: record.seq, input: record.input, attempts, state: "started" };
        for (const seq of record.checks) this.standing.add(this.#find(this.#passes, seq));
        this.#running.set(record.seq, step);
        return this.steps.set(identity, step);
      }
      case "step-done":
        Object.assign(this.#find(this.#running, record.start), { state: "done", result: record.result });
        return this.#running.delete(record.start);
      case "step-failed":
        Object.assign(this.#find(this.#running, record.start), { state: "failed", error: record.error });
        return this.#running.delete(record.start);
      default:
        throw this.#damaged("is of an unknown type. Upgrade holdpoint, or restore the journal from a copy.");
    }
  }

  #close(ref: string, state: Request["state"]): Request {
    const request = this.#find(this.requests, ref);
    if (!this.open.delete(request)) throw this.#damaged("closes a request twice. Restore the journal from a copy.");
    request.state = state;
    return request;
  }

  #find<Key, Value>(map: Map<Key, Value>, key: Key): Value {
    const value = map.get(key);
    if (value === undefined)
      throw this.#damaged("refers to a record that is not there. Restore the journal from a copy.");
    return value;
  }

  #damaged(message: string): HoldpointError {
    const line = this.length + 1;
    return new HoldpointError("damaged", `Record ${line} of the journal ${message}`, { line });
  }
}
