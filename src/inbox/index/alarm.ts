import type { Clock } from "../../journal/ledger.ts";

/** The longest that a timer is trusted. It does not run while the machine sleeps, and the clock may be set meanwhile. */
const LONGEST_MS = 10_000;
/** The same for a clock that is the caller's own, and may jump. */
const OWN_CLOCK_MS = 250;

/** One timer for any number of runs, each of which is due at a time of its own. */
export class Alarm {
  readonly #now: Clock;
  readonly #ring: (run: string) => void;
  readonly #times = new Map<string, number>();
  #earliest = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(now: Clock, ring: (run: string) => void) {
    this.#now = now;
    this.#ring = ring;
  }

  /** Replaces the run's time. Infinity is never. */
  set(run: string, time: number): void {
    if (time === Infinity) this.#times.delete(run);
    else this.#times.set(run, time);
    if (time >= this.#earliest) return;
    this.#earliest = time;
    this.#wait();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #wait(): void {
    clearTimeout(this.#timer);
    if (this.#earliest === Infinity) return;
    const left = Math.max(0, this.#earliest - Number(this.#now()));
    this.#timer = setTimeout(() => this.#look(), Math.min(left, this.#now === Date.now ? LONGEST_MS : OWN_CLOCK_MS));
  }

  #look(): void {
    const time = Number(this.#now());
    if (time >= this.#earliest) {
      this.#earliest = Infinity;
      for (const [run, due] of this.#times) {
        if (due > time) this.#earliest = Math.min(this.#earliest, due);
        else if (this.#times.delete(run)) this.#ring(run);
      }
    }
    this.#wait();
  }
}
