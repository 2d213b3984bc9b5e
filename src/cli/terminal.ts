import { userInfo } from "node:os";
import { withSignal } from "../common/abort.ts";
import { messageOf } from "../common/error.ts";
import type { HoldpointEvent } from "../engine/events.ts";
import { terminalHost } from "../hosts/terminal/host.ts";
import type { Retrying } from "../journal/outage.ts";
import type { Host } from "../stops/spec/prompt.ts";
import type { Drawing } from "./drawing.ts";
import { tell } from "./output.ts";
import { streamOf } from "./stdio.ts";

/** The flag of every command that asks. */
export const TTY_FLAG = { tty: { help: "Take replies only from the terminal, never from stdin." } } as const;

export interface Terminal {
  /** Draws on stderr. Its replies carry the name of the user who is logged in. */
  readonly host: Host;
  /** Aborts on SIGINT, after which the host cancels. A second one ends the process. */
  readonly interrupted: AbortSignal;
  /** Prints warnings and host failures on stderr. */
  onEvent(event: HoldpointEvent): void;
}

export const USER = loginName();

function loginName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return undefined;
  }
}

/**
 * `paths` are the files that the command reads. If one is stdin, replies come from the terminal itself. With `by`,
 * the host passes over what that person cannot answer, and says how a hold ended.
 */
export function openTerminal(
  { width, format, ascii }: Drawing,
  tty = false,
  paths: readonly (string | undefined)[] = [],
  by?: string,
): Terminal {
  const readsStdin = paths.some((path) => path === "-" || path === "/dev/stdin");
  const stderr = streamOf(2);
  // With --tty the host chooses, and draws on the terminal itself if stderr goes elsewhere.
  const ask = terminalHost({ tty: tty || readsStdin, output: tty ? undefined : stderr, width, format, ascii, by });
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  return {
    interrupted: interrupt.signal,
    async host(prompt, options) {
      const ended = by === undefined ? undefined : options.ended;
      const reply = await withSignal([options.signal, interrupt.signal], (signal) => ask(prompt, { signal, ended }));
      return { by: USER, ...(interrupt.signal.aborted ? { cancel: true } : reply) };
    },
    onEvent(event) {
      if (event.type === "warning") tell(`warning: ${event.message}`);
      if (event.type === "retrying") tellRetrying(event);
      if (event.type === "host-failed") tell(`holdpoint: ${messageOf(event.error)}`);
    },
  };
}

/** Says once in each outage that the command has not given up. */
export function tellRetrying({ attempt, error }: Retrying): void {
  if (attempt === 1) tell(`holdpoint: retrying. ${error.message}`);
}
