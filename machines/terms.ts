// These types are kept apart from the machines, so that the core's own types do not load XState's.

export type StopState = "render" | "await" | "fallback" | "resolved" | "skipped-logged" | "blocked" | "cancelled";

export type StopEvent =
  | { type: "rendered" }
  /** A reply that is valid for the part being asked. */
  | { type: "answer"; value: unknown }
  /** A reply that is not. */
  | { type: "refuse" }
  /** The person wants to type a free response. */
  | { type: "free-text" }
  /** The person wants to leave a second menu, and answer the first again. */
  | { type: "back" }
  | { type: "unavailable" }
  | { type: "cancel" }
  | { type: "check.passed" }
  | { type: "check.failed" };

export type Requirement = "check" | "phrase" | "confirm";

export type RequirementState = "start" | "checked" | "retry" | "met" | "refused" | Requirement;

/** One thing that the driver does for a stop: show it, run its check, or ask one of its questions. */
export type Part = "show" | "answer" | "modification" | "retry" | Requirement;

/** A stop's next part, or how a MUST's requirements ended. */
export type Progress = Part | "met" | "refused";

/** What a stop's machine needs to know of its spec and of the journal. */
export interface Rules {
  readonly requires?: readonly Requirement[] | undefined;
  readonly phrase?: string | undefined;
  /** The answer that counts as skipping a SHOULD. */
  readonly skipOn?: boolean | undefined;
  /** The answer that opens a decomposition's second menu. */
  readonly modifyOn?: string | undefined;
  /** A step started after this MUST's check had passed. */
  readonly checkReliedOn?: boolean | undefined;
  /** Someone has answered this MUST's last failed check, and that answer is not yet used. */
  readonly failureAnswered?: boolean | undefined;
}

export type RequestState = "open" | "answered" | "used" | "cancelled" | "stale";

export type RequestEvent =
  /** The journal's records of the same names. */
  | { type: "answer" | "cancel" | "stale" | "delivered" }
  /** The asker would take the default in place of asking. */
  | { type: "default" }
  /** The stop is raised again, and would take the recorded answer. */
  | { type: "replay" }
  /** The asker has read the answer, and checked it. */
  | { type: "read"; valid: boolean }
  | { type: "stop.ended" };

export interface RequestFacts {
  /** Which of its stop's questions it is. */
  readonly part?: Part | undefined;
  readonly must?: boolean | undefined;
  /** The caller has opted in to defaults. */
  readonly unattended?: boolean | undefined;
  /** It was raised under `run`, or with a key. */
  readonly lasting?: boolean | undefined;
  /** Its answer was a secret. */
  readonly secret?: boolean | undefined;
  /** Its answer covers only the call that reads it, as a stop at an unfinished step does. */
  readonly singleUse?: boolean | undefined;
}

export type ToolCallState = "held" | "approved" | "running" | "done" | "failed" | "refused";

export type ToolCallEvent =
  | { type: "answer"; value: unknown }
  | { type: "start"; first: boolean; rerunApproved: boolean }
  | { type: "cancel" | "finish" | "fail" | "resubmit" };

export interface ToolCallFacts {
  /** Someone cancelled its request, or chose to stop at its failed check. */
  readonly backedOut?: boolean | undefined;
}

/** Who may answer a request, and how many must. */
export interface Approvers {
  /** Names, or groups such as `@release`. */
  readonly approvers?: readonly string[] | undefined;
  /** Who may not, even if listed. */
  readonly except?: readonly string[] | undefined;
  /** How many different people must say yes. Only a MUST takes it. */
  readonly quorum?: number | undefined;
}

/** Where a reply came from. */
export interface Voter {
  readonly by?: string | undefined;
  readonly via?: string | undefined;
}
