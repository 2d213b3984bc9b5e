export interface Turn {
  /** Joins the queue if need be, and resolves when the host is ours. */
  take(): Promise<void>;
  leave(): void;
}

/** A person reads one thing at a time, so stops that are raised at once reach the host one after the other. */
export class Floor {
  #last: Promise<unknown> = Promise.resolve();

  turn(): Turn {
    let place: Promise<unknown> | undefined;
    let leave = (): void => {};
    return {
      take: async () => {
        if (!place) {
          place = this.#last;
          const left = new Promise<void>((resolve) => {
            leave = resolve;
          });
          this.#last = place.then(() => left);
        }
        await place;
      },
      leave() {
        place = undefined;
        leave();
      },
    };
  }
}
