import { HoldpointError } from "../../common/error.ts";
import { isHalt, valueOrThrow } from "../../common/halt.ts";
import type { HoldpointOptions } from "../../engine/options.ts";
import { type Outcome, parseStop, type StopOptions } from "../../engine/raised-stop.ts";
import { newRef } from "../../engine/ref.ts";
import { Session } from "../../engine/session.ts";
import { holdStop } from "../../engine/stop.ts";
import { withdraw } from "../../inbox/withdraw.ts";
import { digestOf } from "../../journal/digest.ts";
import type { Journal } from "../../journal/journal.ts";
import type { Registry } from "../../stops/checkpoints/registry.ts";
import { USER } from "../terminal.ts";

/**
 * Asks, and waits until the request is settled. With no key, the request is this command's alone: it takes no yes that
 * was meant for another run of the same spec, and is withdrawn if the command is interrupted.
 */
export async function askAndWait(
  spec: unknown,
  options: HoldpointOptions<Registry | undefined> & { journal: Journal },
  stop: StopOptions,
): Promise<Outcome> {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => interrupt.abort());
  const session = new Session({ ...options, wait: true, signal: interrupt.signal });
  const raised = parseStop(session, spec, stop);
  const isOwn = raised.key === undefined;
  const ending = await holdStop(
    session,
    isOwn ? { ...raised, digest: digestOf([raised.digest, newRef()]), inFormat1: undefined } : raised,
  );
  if (ending.status === "done") return ending.value;
  if (isOwn && ending.ref && ending.status !== "expired") {
    await withdraw(options.journal, ending.ref, { by: USER, note: "The command that waited has ended." }).catch(
      (error) => {
        // It was settled in the same moment, and that answer is left unused.
        if (!isHalt(error) && !(error instanceof HoldpointError && error.code === "closed")) throw error;
      },
    );
  }
  return valueOrThrow(interrupt.signal.aborted ? { ...ending, status: "cancelled" } : ending);
}
