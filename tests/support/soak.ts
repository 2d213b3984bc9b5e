import { getEventListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect } from "vitest";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

const ROUNDS = 30;

/** How many of the objects outlive garbage collection. Finalizers may free more, so it collects a few times. */
export async function survivors(refs: WeakRef<object>[]): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    await nextTurn();
    gc();
    const count = refs.filter((ref) => ref.deref()).length;
    if (count === 0 || attempt === 10) return count;
  }
}

/**
 * Repeats a round under one long-lived signal. What a round gives to `watch` must then be collected, but for what the
 * latest two rounds gave, and the signal must be left with no listener.
 */
export async function soak(prepare: (signal: AbortSignal, watch: (...objects: object[]) => void) => unknown) {
  const { signal } = new AbortController();
  const refs: WeakRef<object>[] = [];
  const round = await prepare(signal, (...objects) => void refs.push(...objects.map((each) => new WeakRef(each))));
  for (let index = 0; index < ROUNDS; index++) await round(index);
  const old = refs.slice();
  expect(old.length).toBeGreaterThanOrEqual(ROUNDS);
  for (const index of [ROUNDS, ROUNDS + 1]) await round(index);
  expect(await survivors(old)).toBe(0);
  expect(getEventListeners(signal, "abort")).toEqual([]);
  // This also keeps the thing under test alive until its leaks have been counted.
  await round(ROUNDS + 2);
}
