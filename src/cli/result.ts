import { HoldpointError } from "../common/error.ts";
import { type ExitCode, exitCodeOf } from "./exit.ts";
import { printJson } from "./output.ts";

/** The result of a command that asks: one line of JSON to print, and an exit code. */
export interface CommandResult {
  readonly outcome: unknown;
  readonly exit: ExitCode;
}

/** Prints one line of JSON, whether the asking ends in an answer or is suspended, blocked, cancelled or replaced. */
export async function conclude(asking: () => Promise<CommandResult>): Promise<ExitCode> {
  const { outcome, exit } = await asking().catch(haltResult);
  await printJson(outcome);
  return exit;
}

export async function haltResult(error: unknown, soFar?: object): Promise<CommandResult> {
  if (!(error instanceof HoldpointError)) throw error;
  const { code, id, ref, by, note, message } = error;
  if (!["suspended", "blocked", "cancelled", "expired", "closed"].includes(code)) throw error;
  return { outcome: { ...soFar, status: code, id, ref, by, note, message }, exit: exitCodeOf(error) };
}
