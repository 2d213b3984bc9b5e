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

export type RequestState = "open" | "answered" | "used" | "cancelled" | "stale" | "expired" | "withdrawn";

export type RequestEvent =
  /** The journal's records of the same names. An `approval` is a yes that does not yet make up the quorum. */
  | ({ type: "answer" | "approval" | "cancel" } & Vote)
  | { type: "stale" | "delivered" | "expired" | "withdrawn" }
  /** The asker would take the default, or use a grant, in place of asking. */
  | { type: "default" | "grant" }
  /** The stop is raised again, and would take the recorded answer. */
  | { type: "replay" }
  /** The asker has read the answer, and checked it. */
  | { type: "read"; valid: boolean }
  /** The workflow would catch the expiry, and go on another way. */
  | { type: "catch" }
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
  readonly hold?: RequestHold | undefined;
  /** Who has said yes so far. */
  readonly approvals?: readonly string[] | undefined;
  /** Whether its deadline has passed. It is judged when a record is written, and left out when one is read. */
  readonly overdue?: boolean | undefined;
}

export type ToolCallState = "held" | "approved" | "running" | "done" | "failed" | "refused";

export type ToolCallEvent =
  | { type: "answer"; value: unknown }
  | { type: "start"; first: boolean; rerunApproved: boolean; grantLapsed?: boolean }
  /** The person approved other arguments. `after` is what the policy asks for those, if it holds them at all. */
  | { type: "edit"; before: CallTerms; after: CallTerms | undefined }
  | { type: "cancel" | "expire" | "finish" | "fail" | "resubmit" };

export interface ToolCallFacts {
  /** Someone cancelled its request, or chose to stop at its failed check. */
  readonly backedOut?: boolean | undefined;
  /** The policy refuses it, whatever anyone has answered or granted. */
  readonly denied?: boolean | undefined;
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

/** What is enforced on one request. */
export interface RequestHold extends Approvers {
  /** The deadline, in ISO 8601. */
  readonly expires?: string | undefined;
  /** For a confirmation that follows a phrase: those who typed it, and who alone count towards the quorum. */
  readonly among?: readonly string[] | undefined;
}

/** What the rules need to know of a reply. */
export interface Vote {
  readonly by?: string | undefined;
  /** The groups that a sign-in says they are in. */
  readonly groups?: readonly string[] | undefined;
  readonly via?: string | undefined;
  readonly value?: unknown;
  /** Present if it edits a tool call. */
  readonly input?: unknown;
}

/** What a person must do for a call to be approved. */
export interface CallTerms extends Approvers {
  readonly tier: string;
  readonly requires?: readonly Requirement[] | undefined;
  readonly phrase?: string | undefined;
}

/** Which calls a grant covers. */
export interface GrantScope {
  readonly tool: string;
  readonly conversation: string;
  /** For a tool that writes files: the one folder that they are in. */
  readonly folder?: string | undefined;
  /** For a shell: one program and subcommand, such as `git commit`. */
  readonly command?: string | undefined;
}

export interface GrantFacts {
  readonly scope: GrantScope;
  /** When it ends, in ISO 8601. Without it, it lasts as long as its conversation. */
  readonly expires?: string | undefined;
  readonly revoked?: unknown;
}
