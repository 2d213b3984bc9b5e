/** A place in a queue, for work that takes more than one call. */
export interface Turn {
  /** Joins the queue, unless it is in it already, and resolves when everyone ahead has left. */
  take(): Promise<void>;
  /** Leaves the queue, from the front or from further back. */
  leave(): void;
}

/** Runs work one piece at a time, in order of arrival. Each key has a line of its own, which is dropped when empty. */
export class Queue<Key = undefined> {
  /** For each key, a promise that resolves when the last in line has left. */
  readonly #tails = new Map<Key | undefined, Promise<void>>();

  async run<Result>(task: () => Promise<Result>, key?: Key): Promise<Result> {
    const turn = this.turn(key);
    await turn.take();
    try {
      return await task();
    } finally {
      turn.leave();
    }
  }

  turn(key?: Key): Turn {
    let ahead: Promise<void> | undefined;
    let leave = (): void => {};
    return {
      take: () => {
        if (ahead) return ahead;
        ahead = this.#tails.get(key) ?? Promise.resolve();
        const left = new Promise<void>((resolve) => {
          leave = resolve;
        });
        const tail: Promise<void> = Promise.all([ahead, left]).then(() => {
          if (this.#tails.get(key) === tail) this.#tails.delete(key);
        });
        this.#tails.set(key, tail);
        return ahead;
      },
      leave() {
        ahead = undefined;
        leave();
      },
    };
  }
}
