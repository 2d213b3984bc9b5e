import type { Connection } from "./connection.ts";

const CHECK_MS = 2000;

/**
 * Finds clients that have died with a form open, which the SDKs do not report in an HTTP session. Identical calls take
 * turns, so such a form would hold up the next. A client is checked only while one waits, so that a short break in the
 * network does not otherwise cost a person their form.
 */
export class Liveness {
  /** How many calls are under way, for each subject. */
  readonly #calls = new Map<string, number>();

  /** Aborts the call if its client is gone. Gives the function to call when it ends. */
  watch(subject: string, connection: Connection, call: AbortController): () => void {
    this.#count(subject, 1);
    const timer = setInterval(async () => {
      if (this.#calls.get(subject) !== 1 && (await connection.hasLeftForm())) call.abort();
    }, CHECK_MS);
    return () => {
      clearInterval(timer);
      this.#count(subject, -1);
    };
  }

  #count(subject: string, change: number): void {
    const calls = (this.#calls.get(subject) ?? 0) + change;
    if (calls > 0) this.#calls.set(subject, calls);
    else this.#calls.delete(subject);
  }
}
