import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Check } from "../../stops/checkpoints/spec.ts";

/** Runs a command in the shell. Its output goes to stderr, and it has no stdin, where it could eat a person's replies. */
export function commandCheck(command: string, signal: AbortSignal): Check {
  return async () => {
    const [code, killedBy] = await once(spawn(command, { shell: true, stdio: ["ignore", 2, 2], signal }), "exit");
    // The reason is journaled, and a command may hold a token, so it is not named.
    if (code !== 0)
      throw new Error(killedBy ? `The command was ended by ${killedBy}.` : `The command exited with ${code}.`);
    return !signal.aborted;
  };
}
