import { constants } from "node:os";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { KEYS, startPty } from "../../../tests/support/pty.ts";

const PROGRAM = fileURLToPath(new URL("fixtures/program.js", import.meta.url));
const stops = [{ kind: "confirm", title: "Release", question: "Deploy?", default: true }];
const cursorShown = (pty) => pty.raw().lastIndexOf("\x1b[?25h") >= pty.raw().lastIndexOf("\x1b[?25l");

/** Runs the program on /dev/tty, which the runtime would not put right by itself, and then reports on the terminal. */
function start(script = {}) {
  const inner = `sh -c 'echo pid $$; exec "$@"' sh "$@" </dev/null`;
  const line = `ulimit -c 0; trap : QUIT; ${inner}; echo "status $?"; stty -a | grep -o '.icanon'; echo end`;
  const json = JSON.stringify({ stops, ...script, host: { tty: true, ...script.host } });
  const pty = startPty("sh", ["-c", line, "sh", process.execPath, PROGRAM, json]);
  const signal = async (name) => process.kill(Number(/pid (\d+)/.exec(await pty.text())[1]), name);
  return Object.assign(pty, { signal });
}

test.each([
  ...["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR2", "SIGALRM"].map((signal) => [signal, false]),
  ["SIGHUP", true],
])("%s restores the terminal, and then ends the process (line mode: %s)", async (signal, lineMode) => {
  using pty = start({ host: { lineMode } });
  await pty.waitFor(/Enter confirm|\n>$/);
  await pty.signal(signal);
  expect(await pty.waitFor(/\nend$/)).toContain(`status ${128 + constants.signals[signal]}\n icanon`);
  expect([cursorShown(pty), pty.terminal.modes.bracketedPasteMode]).toEqual([true, false]);
});

test("Ctrl-\\ quits, as it does outside raw mode", async () => {
  using pty = start();
  await pty.waitFor("Enter confirm");
  pty.type("\x1c");
  expect(await pty.waitFor(/\nend$/)).toContain("status 131\n icanon");
});

test("a signal that the program handles leaves the control working", async () => {
  using pty = start({ handles: "SIGHUP" });
  await pty.waitFor("Enter confirm");
  await pty.signal("SIGHUP");
  await expect.poll(() => pty.raw().split("\x1b[?25l").length).toBe(3);
  pty.type("n");
  await pty.waitFor("● No");
  pty.type(KEYS.enter);
  expect(await pty.waitFor(/\nend$/)).toContain("outcome 1: false\nlisteners left: false");
});

describe.each([
  [false, /Release.*● No.*Enter confirm$/s],
  [true, /Release.*\n> n$/s],
])("in line mode: %s", (lineMode, control) => {
  test("Ctrl-Z suspends the whole job, and fg brings back the box and what was typed", async () => {
    const env = {
      PS1: "ready$ ",
      HISTFILE: "",
      NODE: process.execPath,
      PROGRAM,
      SCRIPT: JSON.stringify({ stops, host: { lineMode } }),
    };
    using pty = startPty("bash", ["--norc", "-i"], { env, rows: 60 });
    await pty.waitFor("ready$");
    pty.type(`sh -c '"$NODE" "$PROGRAM" "$SCRIPT"; true'\r`);
    await pty.waitFor(/Enter confirm|\n>$/);
    pty.type("n");
    await pty.waitFor(control);
    pty.type(KEYS.ctrlZ);
    await pty.waitFor(/Stopped.*ready\$$/s);
    expect(cursorShown(pty)).toBe(true);
    pty.type("fg\r");
    await pty.waitFor(new RegExp(`ready\\$ fg.*${control.source}`, "s"));
    pty.type(KEYS.enter);
    await pty.waitFor("outcome 1: false");
  });
});
