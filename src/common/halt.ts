import { HoldpointError } from "./error.ts";
import { quote } from "./messages.ts";
import type { Person } from "./person.ts";

/** A stop or a step that does not let the caller go on. Inside the core this is a value, never a throw. */
export interface Halt extends Person {
  readonly status: "suspended" | "blocked" | "cancelled" | "expired";
  readonly id: string;
  readonly ref?: string | undefined;
  /** What a failed host threw. */
  readonly cause?: unknown;
  /** The workflow may catch it and go on, as it may the expiry of anything but a MUST. */
  readonly catchable?: boolean | undefined;
}

/** How a stop or a step ended. */
export type Ending<Value> = { readonly status: "done"; readonly value: Value } | Halt;

const WHY = {
  suspended: "is still waiting for an answer.",
  blocked: "is blocked: its condition was not met.",
  cancelled: "was cancelled.",
  expired: "has expired: nobody answered before its deadline.",
};

const catchableErrors = new WeakSet<object>();

/** The rejection that unwinds the caller's code. */
export function haltError({ status, catchable, ...details }: Halt): HoldpointError {
  // A cancel that names a request has only left it, and someone else may yet say yes.
  const why =
    status === "cancelled" && details.ref ? `was left unanswered, and still waits as ${details.ref}.` : WHY[status];
  const error = new HoldpointError(status, `${quote(details.id)} ${why}`, details);
  if (catchable) catchableErrors.add(error);
  return error;
}

export function isHalt(error: unknown): error is HoldpointError & { readonly code: Halt["status"] } {
  return error instanceof HoldpointError && Object.hasOwn(WHY, error.code);
}

/** Whether code that catches this halt may go on. */
export function isCatchable(error: HoldpointError): boolean {
  return catchableErrors.has(error);
}

export function valueOrThrow<Value>(ending: Ending<Value>): Value {
  if (ending.status === "done") return ending.value;
  throw haltError(ending);
}
