// Apart from the machines, so that the core's types do not load XState's.

export type StopState = "render" | "await" | "fallback" | "resolved" | "skipped-logged" | "blocked" | "cancelled";

export type StopEvent =
  | { type: "rendered" }
  /** A reply that is valid for the part being asked. */
  | { type: "answer"; value: unknown }
  /** A reply that is not. */
  | { type: "refuse" }
  /** The person wants to type a free response. */
  | { type: "free-text" }
  | { type: "unavailable" }
  | { type: "cancel" }
  | { type: "check.passed" }
  | { type: "check.failed" };

export type Requirement = "check" | "phrase" | "confirm";

/** One thing that the driver does for a stop: show it, run its check, or ask one of its questions. */
export type Part = "show" | "answer" | "modification" | "retry" | Requirement;

/** The little that a machine needs to know of its spec. */
export interface Rules {
  readonly requires?: readonly Requirement[] | undefined;
  readonly phrase?: string | undefined;
  /** The answer that counts as skipping a SHOULD. */
  readonly skipOn?: boolean | undefined;
  /** The answer that opens a decomposition's second menu. */
  readonly modifyOn?: string | undefined;
}
