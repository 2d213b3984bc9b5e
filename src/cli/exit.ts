import { type ErrorCode, HoldpointError } from "../common/error.ts";

export const EXIT = { yes: 0, no: 1, usage: 2, waiting: 3, failure: 4, cancelled: 130 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

const BY_CODE: Readonly<Record<ErrorCode, ExitCode>> = {
  blocked: EXIT.no,
  closed: EXIT.no,
  expired: EXIT.no,
  invalid: EXIT.usage,
  limit: EXIT.usage,
  refused: EXIT.usage,
  suspended: EXIT.waiting,
  storage: EXIT.failure,
  damaged: EXIT.failure,
  cancelled: EXIT.cancelled,
};

export function exitCodeOf(error: unknown): ExitCode {
  return error instanceof HoldpointError ? BY_CODE[error.code] : EXIT.failure;
}

export function usage(message: string): HoldpointError {
  return new HoldpointError("invalid", message);
}
