import { HoldpointError } from "../error.ts";
import { type ExitCode, exitCodeOf } from "./exit.ts";
import { printJson } from "./output.ts";

/** The result of a command that asks: one line of JSON to print, and an exit code. */
export interface Ending {
  readonly outcome: unknown;
  readonly exit: ExitCode;
}

/** Prints one line of JSON, whether the asking ends in an answer or is suspended, blocked, cancelled or replaced. */
export async function conclude(asking: () => Promise<Ending>): Promise<ExitCode> {
  const { outcome, exit } = await asking().catch(endingOf);
  await printJson(outcome);
  return exit;
}

export async function endingOf(error: unknown, soFar?: object): Promise<Ending> {
  if (!(error instanceof HoldpointError)) throw error;
  const { code, id, ref, by, note, message } = error;
  if (!["suspended", "blocked", "cancelled", "closed"].includes(code)) throw error;
  return { outcome: { ...soFar, status: code, id, ref, by, note, message }, exit: exitCodeOf(error) };
}
