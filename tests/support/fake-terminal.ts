import { PassThrough, Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { terminalHost } from "../../src/hosts/terminal/host.ts";
import { createHoldpoint } from "../../src/index.ts";
import { emulator } from "./pty.ts";

/** Streams that claim to be a terminal, wired to an emulator: quick enough to try every key. */
export function fakeTerminal({ columns = 60, rows = 24, locale = "en", ...options } = {}) {
  const view = emulator(columns, rows);
  const input = Object.assign(new PassThrough(), {
    isTTY: true,
    isRaw: false,
    setRawMode: (raw) => {
      input.isRaw = raw;
    },
  });
  const write = (chunk, _, done) => {
    view.show(String(chunk).replace(/\r?\n/g, "\r\n"));
    done();
  };
  const output = Object.assign(new Writable({ write }), { isTTY: true, columns, rows });
  const host = terminalHost({ input, output, color: false, lineMode: false, format: "box", ...options });
  // The clock moves only when `press` moves it, so the settling time does not depend on the machine.
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => {
    input.end();
    clock.mockRestore();
  });
  const replies = [];
  const ctx = createHoldpoint({
    locale,
    host: async (prompt, context) => {
      const reply = await host(prompt, context);
      const { via, ...rest } = reply;
      if (prompt.expects === "answer") replies.push(rest);
      return reply;
    },
  });
  const ready = () => view.waitFor(options.lineMode ? /\n>$/ : /\n(?:└|`) {2}.*$/);

  async function send(keys, pause) {
    for (const key of keys) {
      now += pause;
      // A bare ESC is held back in case an arrow key follows. This form of the key is not.
      input.write(key === "\x1b" ? "\x1b[27u" : key);
      await nextTurn();
    }
    return view.screen();
  }

  return {
    ...view,
    output,
    input,
    host,
    replies,
    /** Raises a stop and waits for its control. `outcome` is then its value, or the code of its error. */
    async open(spec, stopOptions) {
      const outcome = ctx.stop(spec, stopOptions).then(
        ({ value }) => value,
        (error) => error.code ?? error,
      );
      await Promise.race([ready(), outcome]);
      return { outcome };
    },
    ready,
    /** Sends each of these on its own, as a person would, and gives the screen. */
    press: (...keys) => send(keys, 1000),
    /** The same, with no time passing. */
    hurry: (...keys) => send(keys, 0),
    pause(ms) {
      now += ms;
    },
  };
}
