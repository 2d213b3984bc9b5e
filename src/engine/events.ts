import type { StopState } from "../../machines/terms.ts";
import type { Json } from "../common/json.ts";
import type { Person } from "../common/person.ts";
import type { PendingRequest } from "../inbox/pending.ts";
import type { Retrying } from "../journal/outage.ts";

export interface Skip extends Person {
  readonly id: string;
  readonly key?: string | undefined;
  /** Such as "QA verification: skipped by user". */
  readonly line: string;
  readonly timestamp: string;
}

export type HoldpointEvent =
  /** A request needs a person. `repeat` says that an earlier call or pass had raised it already. */
  | ({ readonly type: "waiting"; readonly repeat: boolean } & PendingRequest)
  /** A request that was waited for has its answer. A secret's value is left out. */
  | ({ readonly type: "answered"; readonly ref: string; readonly id: string; readonly value?: Json } & Person)
  /** A SHOULD was declined. A replay does not send this again. */
  | ({ readonly type: "skipped" } & Skip)
  | { readonly type: "checked"; readonly id: string; readonly passed: boolean; readonly reason?: string | undefined }
  | { readonly type: "warning"; readonly message: string }
  | Retrying
  | { readonly type: "host-failed"; readonly id: string; readonly error: unknown }
  | { readonly type: "state"; readonly id: string; readonly machine: string; readonly state: StopState };

export type Emit = (event: HoldpointEvent) => void;

/** A listener only watches: its failure must not change what happens to a stop. */
export function emitter(onEvent: ((event: HoldpointEvent) => unknown) | undefined): Emit {
  if (!onEvent) return () => {};
  return (event) => void (async () => onEvent(event))().catch(() => {});
}
