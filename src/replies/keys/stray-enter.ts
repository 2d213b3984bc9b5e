import type { StepPrompt } from "./call-steps.ts";

/** An agent's calls come in bursts. One that is shown this soon after a reply was not expected, and has not been read. */
const BURST_MS = 2000;

/** Keeps an Enter that was meant for one prompt from taking the default of the next. */
export class StrayEnter {
  #takenAway = false;
  #repliedAt = Number.NEGATIVE_INFINITY;

  /** The prompt as it should be shown at `now`: with nothing selected, if the person is not expecting it. */
  guarded(prompt: StepPrompt, now: number): StepPrompt {
    const { call, input } = prompt;
    const unexpected = this.#takenAway || (call !== undefined && now - this.#repliedAt < BURST_MS);
    this.#takenAway = false;
    const picksOne = input.control === "confirm" || input.control === "select";
    return unexpected && picksOne ? { ...prompt, input: { ...input, default: undefined } } : prompt;
  }

  replied(now: number): void {
    this.#repliedAt = now;
  }

  /** The last prompt was closed from elsewhere, while the person could still be answering it. */
  takenAway(): void {
    this.#takenAway = true;
  }
}
