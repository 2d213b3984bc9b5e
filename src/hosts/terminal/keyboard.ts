import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Reply } from "../../stops/spec/prompt.ts";
import { type Key, keyDecoder } from "./keys.ts";
import { hasEnded, type InputStream, listen, type OutputStream } from "./streams.ts";

/** The next keys. The end of input, and an abort, come as `close`. */
export type NextKeys = () => Promise<Key[]>;

/** Long enough for the terminal to hand over what it had buffered. */
const SETTLE_MS = 20;
/** Longer than the gap between the repeats of a key that is held down. */
const REPEAT_MS = 100;

/** When each keyboard last closed a prompt: the Enter that did it may still be down. */
const closedAt = new WeakMap<InputStream, number>();

/** The reply that a key gives whatever the prompt. */
export function leaving({ name }: Key): Reply | undefined {
  return name === "cancel" ? { cancel: true } : name === "close" ? { defer: true } : undefined;
}

/** Lends the keyboard to `ask`, in raw mode, less whatever was pressed before there was anything to answer. */
export async function withKeyboard(
  input: InputStream,
  output: OutputStream,
  signal: AbortSignal,
  ask: (next: NextKeys) => Promise<Reply>,
): Promise<Reply> {
  let keys: Key[] = [];
  let wake = (): void => {};
  const push = (batch: Key[]): void => {
    keys = keys.concat(batch);
    wake();
  };
  const next: NextKeys = async () => {
    while (keys.length === 0) await new Promise<void>((resolve) => (wake = resolve));
    return keys.splice(0);
  };
  const setRaw = (raw: boolean): unknown => hasEnded(input) || input.setRawMode?.(raw);

  const wasRaw = input.isRaw === true;
  setRaw(true);
  const stop = listen(input, signal, keyDecoder(push), () => push([{ name: "close" }]));
  try {
    let last: Key | undefined;
    const since = performance.now() - (closedAt.get(input) ?? Number.NEGATIVE_INFINITY);
    for (let wait = Math.max(SETTLE_MS, REPEAT_MS - since); ; wait = REPEAT_MS) {
      await sleep(wait);
      // On a busy machine the timer can fire before the input has been polled.
      await nextTurn();
      if (keys.length === 0 || keys.some(leaving)) break;
      last = keys.splice(0).at(-1);
    }
    keys = keys.filter(leaving);
    // The terminal echoed those keys, and left its cursor after them.
    if (last && last.name !== "enter") output.write("\n");
    return await ask(next);
  } finally {
    // A terminal that has hung up reports this as an error, which needs the listener that `stop` removes.
    setRaw(wasRaw);
    stop();
    closedAt.set(input, performance.now());
  }
}
