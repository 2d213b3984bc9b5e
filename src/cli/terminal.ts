import { openSync } from "node:fs";
import { userInfo } from "node:os";
import { ReadStream } from "node:tty";
import { withSignal } from "../common/abort.ts";
import { messageOf } from "../common/error.ts";
import type { HoldpointEvent } from "../engine/events.ts";
import { terminalHost } from "../hosts/terminal/host.ts";
import type { Retrying } from "../journal/outage.ts";
import type { Host } from "../stops/spec/prompt.ts";
import type { Drawing } from "./drawing.ts";
import { tell } from "./output.ts";
import { streamOf } from "./stdio.ts";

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

/** `paths` are the files that the command reads. If one is stdin, replies come from the terminal itself. */
export function openTerminal({ width, format, ascii }: Drawing, paths: readonly (string | undefined)[] = []): Terminal {
  const input = (paths.some((path) => path === "-" || path === "/dev/stdin") && keyboard()) || process.stdin;
  const ask = terminalHost({ input, output: streamOf(2), width, format, ascii });
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  return {
    interrupted: interrupt.signal,
    async host(prompt, options) {
      const reply = await withSignal([options.signal, interrupt.signal], (signal) => ask(prompt, { signal }));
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

/** Opens the terminal for replies. Without one, the host falls back to stdin, which has ended, so the request stays open. */
function keyboard(): ReadStream | undefined {
  try {
    const input = new ReadStream(openSync(process.platform === "win32" ? "CONIN$" : "/dev/tty", "r+"));
    // Unlike stdin, this would keep the process alive even when paused.
    return input.on("pause", () => input.unref()).on("resume", () => input.ref());
  } catch {
    return undefined;
  }
}
