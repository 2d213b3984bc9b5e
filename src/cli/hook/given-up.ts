import { readFileSync } from "node:fs";

const LOOK_EVERY_MS = 500;

/**
 * Aborts when the agent stops waiting. It may signal the hook, or only the shell that started the hook, or just die. In
 * the last two cases a process gets a new parent.
 */
export function whenGivenUp(parent: number): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  const agent = parentOfShell(parent);
  setInterval(() => {
    if (process.ppid !== parent || (parentOfShell(parent) ?? agent) !== agent) controller.abort();
  }, LOOK_EVERY_MS).unref();
  return controller.signal;
}

/** Undefined if the process is not a shell, or if the system has no /proc. */
function parentOfShell(pid: number): string | undefined {
  try {
    return /^\d+ \((?:ba|da|z|k)?sh\) \S (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, "utf8"))?.[1];
  } catch {
    return undefined;
  }
}
