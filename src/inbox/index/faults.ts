import { messageOf } from "../../common/error.ts";

/** Reports each fault once for as long as it lasts, however many runs it strikes and however often they are read. */
export class Faults {
  readonly #report: (error: unknown) => void;
  /** By run. A fault of the store as a whole has no run. */
  readonly #messages = new Map<string | undefined, string>();
  readonly #counts = new Map<string, number>();

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  add(run: string | undefined, error: unknown): void {
    const message = messageOf(error);
    if (this.#messages.get(run) === message) return;
    this.clear(run);
    const count = this.#counts.get(message) ?? 0;
    this.#messages.set(run, message);
    this.#counts.set(message, count + 1);
    if (count === 0) this.#report(error);
  }

  clear(run: string | undefined): void {
    const message = this.#messages.get(run);
    if (message === undefined) return;
    this.#messages.delete(run);
    const count = (this.#counts.get(message) ?? 0) - 1;
    if (count > 0) this.#counts.set(message, count);
    else this.#counts.delete(message);
  }
}
