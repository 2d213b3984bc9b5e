import { onTestFinished, vi } from "vitest";
import { HoldpointError, memoryJournal, pending, run } from "../../src/index.ts";
import { refuseTombstone } from "../../src/journal/tombstone.ts";

export const DAMAGE = new HoldpointError("damaged", "It is damaged.");
export const OUTAGE = new HoldpointError("storage", "It is down.", { transient: true });
export const PRUNED = (() => {
  try {
    refuseTombstone({ pruned: { at: "2026-01-01" } }, "old");
  } catch (error) {
    return error;
  }
})();

/** Stops the clock at zero until the test ends. `pass(ms)` moves it, and lets whatever is due finish. */
export function stoppedClock() {
  vi.useFakeTimers({ now: 0, toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  return (ms = 0) => vi.advanceTimersByTimeAsync(ms);
}

/** `run`, which takes a turn of the timers to suspend, and is given one if the clock is stopped. */
export async function runNow(workflow, options) {
  let ended = false;
  const running = run(workflow, options).finally(() => (ended = true));
  for (let turn = 0; turn < 10 && vi.isFakeTimers() && !ended; turn++) await vi.advanceTimersByTimeAsync(0);
  return running;
}

export const must = (more?) => ({ tier: "MUST", id: "ship", description: "Ship it", ...more });

/**
 * Many runs in memory. A run that has an error in `faults` cannot be read, and nor can the list if "*" has one. `reads`
 * has a run's name for each time that it was read. With `watched: false` the place must be polled.
 */
export function memoryRuns({ watched = true, extra = {} } = {}) {
  const [stores, faults, reads, listeners] = [new Map(), new Map(), [], new Set()];
  const tell = (name) => {
    for (const listener of listeners) listener.changed(open(name));
  };
  const storeOf = (name) => stores.get(name) ?? stores.set(name, memoryJournal()).get(name);
  /** The run as another process has it, which no fault strikes. */
  const journal = (name) => ({
    ...storeOf(name),
    ...extra,
    append: (record) =>
      storeOf(name)
        .append(record)
        .finally(() => tell(name)),
  });
  function open(name) {
    async function read(...given) {
      reads.push(name);
      if (faults.has(name)) throw faults.get(name);
      return storeOf(name).read(...given);
    }
    return { name, place: name, label: name, journal: { ...journal(name), read } };
  }
  async function list({ waiting } = {}) {
    if (faults.has("*")) throw faults.get("*");
    const wanted = [];
    for (const [name, store] of stores)
      if (!waiting || (await pending(store, { now: () => 0 })).length > 0) wanted.push(name);
    return wanted.map(open);
  }
  function watch(listener) {
    listeners.add(listener);
    return { ready: Promise.resolve(), stop: () => listeners.delete(listener) };
  }
  const raise = async (name, spec = must(), now?) =>
    (await runNow((ctx) => ctx.stop(spec), { journal: journal(name), now })).pending[0].ref;
  const runs = { where: "memory", many: true, list, open, ...(watched && { watch }) };
  return { runs, journal, raise, stores, faults, reads, listeners, tell };
}
