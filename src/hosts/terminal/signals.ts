import { constants } from "node:os";

/** The signals that end a process and that it can safely catch. Node keeps SIGUSR1 and SIGPROF for its own tools. */
const FATAL = "HUP INT QUIT TERM ABRT ALRM USR2 VTALRM XCPU IO PWR STKFLT SYS TRAP BREAK"
  .split(" ")
  .map((it) => `SIG${it}`);

const { Deno } = globalThis as { Deno?: { permissions: { querySync(query: object): { state: string } } } };

/** A terminal whose modes we have changed. */
export interface Borrowed {
  /** Puts the modes back. It must be done before it returns, since the process may end next. */
  giveBack(): void;
  /** Sets them again. If the process was `stopped`, a shell has used the screen since. */
  takeAgain(stopped: boolean): void;
}

export interface SignalWatch {
  /** Does what Ctrl-Z or Ctrl-\ does outside raw mode, which is to signal the whole job. */
  signalJob(signal: "SIGTSTP" | "SIGQUIT"): void;
  close(): void;
}

/** Gives the terminal back before the process exits, dies or stops. Each signal then does what it would have done. */
export function watchSignals(terminal: Borrowed): SignalWatch {
  const listeners = new Map<string, () => void>([
    ...FATAL.map((signal) => [signal, () => passOn(signal)] as const),
    ["SIGTSTP", () => passOn("SIGTSTP")],
    // SIGSTOP cannot be caught, so this is the first that we hear of it.
    ["SIGCONT", () => passOn("SIGCONT")],
  ]);
  for (const signal of listeners.keys()) if (!(signal in constants.signals)) listeners.delete(signal);
  // Once it has had a listener for this, Deno stops even where there is no shell to continue it.
  if (Deno) listeners.delete("SIGTSTP");
  listeners.set("exit", terminal.giveBack);
  let again: ReturnType<typeof setImmediate> | undefined;

  function listen(): void {
    // Ours go first and then step aside, so that a handler that acts only when it is the last one still acts.
    for (const [event, listener] of listeners) process.prependListener(event as "exit", listener);
  }

  function close(): void {
    clearImmediate(again);
    for (const [event, listener] of listeners) process.off(event, listener);
  }

  function passOn(signal: string, toJob = false): void {
    terminal.giveBack();
    close();
    // Process 0 is the whole job. Under `git push` or `npm run`, the shell waits for our parent and not for us.
    if (toJob) process.kill(maySignalOthers() ? 0 : process.pid, signal);
    else if (signal !== "SIGCONT" && process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    // This runs only if the process lives on: it was continued, or the program handles that signal itself.
    again = setImmediate(() => {
      listen();
      terminal.takeAgain(!FATAL.includes(signal));
    });
  }

  listen();
  return { close, signalJob: (signal) => void (signal in constants.signals && passOn(signal, true)) };
}

/** Without --allow-run, Deno would stop to ask for it, and throw if it is denied. */
function maySignalOthers(): boolean {
  return !Deno || Deno.permissions.querySync({ name: "run" }).state === "granted";
}
