import { invalid } from "../common/messages.ts";
import { newRef } from "./ref.ts";

/**
 * Notices a stop or a step inside a step or a check, which a replay might never reach. One in a parallel branch is
 * allowed, so that a step is running proves nothing, and the web has no async context. What tells them apart is the
 * call stack, on which engines keep the functions that are awaiting this one.
 */
export class Nesting {
  #marker: string | undefined;
  #running = 0;

  async inside(work: () => unknown): Promise<unknown> {
    this.#marker ??= `step_${newRef()}`;
    const marked = Object.defineProperty(async () => await work(), "name", { value: this.#marker });
    this.#running++;
    try {
      return await marked();
    } finally {
      this.#running--;
    }
  }

  refuse(): void {
    if (this.#running === 0 || !deepStack().includes(this.#marker as string)) return;
    throw invalid([], "A stop or a step inside a step or a check would be lost on replay. Move it out.");
  }
}

/** Engines keep ten frames unless told otherwise, and most of those would be ours. */
function deepStack(): string {
  const limit: unknown = Reflect.get(Error, "stackTraceLimit");
  Reflect.set(Error, "stackTraceLimit", 200);
  const { stack = "" } = new Error();
  Reflect.set(Error, "stackTraceLimit", limit);
  return stack;
}
