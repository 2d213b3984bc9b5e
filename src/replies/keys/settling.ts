/** Nobody reads a question in less than this, so a key or a click that comes sooner was meant for something else. */
export const SETTLING_MS = 400;
/** Longer than the gap between the repeats of a key that is held down. */
export const REPEAT_MS = 100;

export interface Settling {
  /** The time from which the control can be answered. */
  readonly readyAt: number;
}

export function settlingFrom(now: number): Settling {
  return { readyAt: now + SETTLING_MS };
}

/** Undefined if an answer counts at `now`. Otherwise the wait that is left, which a held key keeps from ending. */
export function tooEarly({ readyAt }: Settling, now: number): Settling | undefined {
  return now < readyAt ? { readyAt: Math.max(readyAt, now + REPEAT_MS) } : undefined;
}
