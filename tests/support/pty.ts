import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";
import { spawn } from "node-pty";
import { SETTLING_MS } from "../../src/replies/keys/settling.ts";

export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageUp: "\x1b[5~",
  pageDown: "\x1b[6~",
  enter: "\r",
  tab: "\t",
  escape: "\x1b",
  backspace: "\x7f",
  ctrlA: "\x01",
  ctrlC: "\x03",
  ctrlD: "\x04",
  ctrlR: "\x12",
  ctrlZ: "\x1a",
  ctrlU: "\x15",
  ctrlW: "\x17",
};

/** Text as a terminal sends it when it is pasted. */
export const pasted = (text: string) => `\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`;

/** A terminal emulator, which shows what a person would see of what is written to it. */
export function emulator(cols = 80, rows = 24) {
  const terminal = new xterm.Terminal({ cols, rows, scrollback: 5000, allowProposedApi: true });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  let raw = "";

  async function linesFrom(top: "scrollback" | "screen") {
    await new Promise<void>((resolve) => terminal.write("", resolve));
    const buffer = terminal.buffer.active;
    const lines = Array.from({ length: buffer.length }, (_, y) => buffer.getLine(y)?.translateToString().trimEnd());
    return lines
      .slice(top === "screen" ? buffer.baseY : 0)
      .join("\n")
      .trimEnd();
  }

  return {
    terminal,
    show(data: string) {
      raw += data;
      terminal.write(data);
    },
    /** Every character written so far, escape codes included. */
    raw: () => raw,
    screen: () => linesFrom("screen"),
    /** The screen with all that has scrolled off it. */
    text: () => linesFrom("scrollback"),
    /** Resolves with the text once it matches, and fails showing the text if it never does. */
    async waitFor(expected: string | RegExp, timeout = 30_000) {
      for (const deadline = Date.now() + timeout; ; ) {
        const text = await linesFrom("scrollback");
        if (typeof expected === "string" ? text.includes(expected) : expected.test(text)) return text;
        if (Date.now() > deadline) throw new Error(`Never saw ${expected} in:\n${text}`);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    },
  };
}

interface PtyOptions {
  cols?: number;
  rows?: number;
  cwd?: string;
  env?: Record<string, string>;
  /** With false, the program gets only `env`. */
  inherit?: boolean;
}

/** Runs a program on a real pseudo-terminal. Declare it with `using`, so that a failed test leaves nothing running. */
export function startPty(command: string, args: string[], options: PtyOptions = {}) {
  const { cols = 80, rows = 24, cwd, env, inherit = true } = options;
  const { NO_COLOR, FORCE_COLOR, ACCESSIBLE, ...inherited } = process.env;
  const view = emulator(cols, rows);
  const child = spawn(command, args, {
    name: env?.TERM ?? "xterm-256color",
    cols,
    rows,
    cwd,
    env: { ...(inherit && inherited), ...env },
  });
  child.onData(view.show);
  let running = true;
  const exited = new Promise<{ exitCode: number; signal?: number }>((resolve) =>
    child.onExit((exit) => {
      running = false;
      resolve(exit);
    }),
  );
  return {
    ...view,
    exited,
    type: (keys: string) => child.write(keys),
    /** Types once the control that is on the screen can be answered. A busy machine only makes the wait longer. */
    async answer(keys: string) {
      await new Promise((resolve) => setTimeout(resolve, SETTLING_MS + 20));
      child.write(keys);
    },
    kill: (signal: string) => child.kill(signal),
    async resize(columns: number, lines: number) {
      await view.text();
      view.terminal.resize(columns, lines);
      child.resize(columns, lines);
    },
    [Symbol.dispose]() {
      if (running) child.kill("SIGKILL");
    },
  };
}
