import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { REPEAT_MS, SETTLING_MS } from "../../replies/keys/settling.ts";
import type { Reply } from "../../stops/spec/prompt.ts";
import { keyDecoder } from "./key-decoder.ts";
import type { Key } from "./key-names.ts";
import { watchSignals } from "./signals.ts";
import { hasEnded, type InputStream, isDevice, listen, type OutputStream } from "./streams.ts";

export interface Keyboard {
  /** The next keys. The end of input, and an abort, come as `close`. */
  next(): Promise<Key[]>;
  /** The screen's own modes, which a signal must undo along with the keyboard's. */
  screen?: { enter(): void; leave(): void } | undefined;
}

/** Long enough for the terminal to hand over what it had buffered. */
const DRAIN_MS = 20;

/** When each keyboard last closed a prompt: the Enter that did it may still be down. */
const closedAt = new WeakMap<InputStream, number>();

/** The reply that a key gives whatever the prompt. */
export function leaving({ name }: Key): Reply | undefined {
  return name === "cancel" ? { cancel: true } : name === "close" ? { defer: true } : undefined;
}

/** Lends the keyboard to `ask`, in raw mode, less whatever was pressed before there was anything to answer. */
export async function withKeyboard<Result>(
  input: InputStream,
  output: OutputStream,
  signal: AbortSignal,
  ask: (keyboard: Keyboard) => Promise<Result>,
): Promise<Result> {
  let keys: Key[] = [];
  let wake = (): void => {};
  const push = (batch: Key[]): void => {
    const stopping = batch.find(({ name }) => name === "suspend" || name === "quit");
    // As a terminal does, this drops what was typed along with it.
    if (stopping && isDevice(input)) signals.signalJob(stopping.name === "quit" ? "SIGQUIT" : "SIGTSTP");
    else keys = keys.concat(batch);
    wake();
  };
  const keyboard: Keyboard = {
    async next() {
      while (keys.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      return keys.splice(0);
    },
  };
  const setRaw = (raw: boolean): unknown => hasEnded(input) || input.setRawMode?.(raw);

  const wasRaw = input.isRaw === true;
  const signals = watchSignals({
    giveBack() {
      keyboard.screen?.leave();
      setRaw(wasRaw);
    },
    takeAgain(stopped) {
      setRaw(true);
      keyboard.screen?.enter();
      if (stopped) push([{ name: "resumed" }]);
    },
  });
  const decoder = keyDecoder(push);
  const stop = listen(input, signal, decoder.write, () => push([{ name: "close" }]));
  try {
    setRaw(true);
    let last: Key | undefined;
    const since = performance.now() - (closedAt.get(input) ?? Number.NEGATIVE_INFINITY);
    // Someone in the middle of a word gets longer to end it, or the "y" of "nay" would be all that the prompt saw.
    for (let wait = Math.max(DRAIN_MS, REPEAT_MS - since); ; wait = last?.text ? SETTLING_MS : REPEAT_MS) {
      await sleep(wait);
      // On a busy machine the timer can fire before the input has been polled.
      await nextTurn();
      if (keys.length === 0 || keys.some(leaving)) break;
      last = keys.splice(0).at(-1);
    }
    keys = keys.filter(leaving);
    // The terminal echoed those keys, and left its cursor after them.
    if (last && last.name !== "enter") output.write("\n");
    return await ask(keyboard);
  } finally {
    // A terminal that has hung up reports this as an error, which needs the listener that `stop` removes.
    setRaw(wasRaw);
    stop();
    decoder.close();
    signals.close();
    closedAt.set(input, performance.now());
  }
}
