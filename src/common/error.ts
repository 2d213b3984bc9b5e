/**
 * - `suspended`, `blocked`, `cancelled`, `expired`: the stop did not end in an answer that lets the caller go on.
 * - `invalid`: a spec, an option or a file is wrong. `limit`: it is too large.
 * - `refused`: a reply does not answer its request. `closed`: the request is unknown, stale or already answered.
 * - `storage`: the journal cannot be read or written. `damaged`: it holds something that it should not.
 */
export type ErrorCode =
  | "suspended"
  | "blocked"
  | "cancelled"
  | "expired"
  | "invalid"
  | "limit"
  | "refused"
  | "closed"
  | "storage"
  | "damaged";

export interface ErrorDetails {
  /** The keys that lead to the faulty value in a spec. */
  readonly path?: readonly (string | number)[] | undefined;
  /** The faulty line of a file, from 1. */
  readonly line?: number | undefined;
  /** The stop that this is about. */
  readonly id?: string | undefined;
  /** The request that is still waiting. */
  readonly ref?: string | undefined;
  /** Who said no, cancelled or answered first, and their note. */
  readonly by?: string | undefined;
  readonly note?: string | undefined;
  /** On a `storage` error: true for an outage that should pass, and false if trying again cannot help. */
  readonly transient?: boolean | undefined;
  readonly cause?: unknown;
}

/** The only error that holdpoint raises. Its message names the place and the fix. */
export class HoldpointError extends Error {
  override readonly name = "HoldpointError";
  readonly code: ErrorCode;
  declare readonly path?: readonly (string | number)[];
  declare readonly line?: number;
  declare readonly id?: string;
  declare readonly ref?: string;
  declare readonly by?: string;
  declare readonly note?: string;
  declare readonly transient?: boolean;

  constructor(code: ErrorCode, message: string, { cause, ...details }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, details);
  }
}

export function messageOf(thrown: unknown): string {
  return String(thrown instanceof Error ? thrown.message : thrown);
}
