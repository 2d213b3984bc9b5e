import { HoldpointError } from "./error.ts";
import { quote } from "./messages.ts";
import type { Person } from "./person.ts";

/** A stop or a step that does not let the caller go on. Inside the core this is a value, never a throw. */
export interface Halt extends Person {
  readonly status: "suspended" | "blocked" | "cancelled";
  readonly id: string;
  readonly ref?: string | undefined;
  /** What a failed host threw. */
  readonly cause?: unknown;
}

/** How a stop or a step ended. */
export type Ending<Value> = { readonly status: "done"; readonly value: Value } | Halt;

const WHY = {
  suspended: "is still waiting for an answer.",
  blocked: "is blocked: its condition was not met.",
  cancelled: "was cancelled.",
};

/** The rejection that unwinds the caller's code. */
export function haltError({ status, ...details }: Halt): HoldpointError {
  return new HoldpointError(status, `${quote(details.id)} ${WHY[status]}`, details);
}

export function valueOrThrow<Value>(ending: Ending<Value>): Value {
  if (ending.status === "done") return ending.value;
  throw haltError(ending);
}
