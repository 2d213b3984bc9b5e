import { durationMs } from "../../common/duration.ts";
import type { Hold } from "../../stops/spec/hold.ts";

/** An agent runs the tool when a hook times out, so the hook keeps two limits of its own ahead of that. */
export interface TimeLimits {
  /** The longest that a request stays open, in seconds. */
  readonly deadline: number;
  /** When the hook denies the call whatever it is doing, in milliseconds from its start. */
  readonly lastMs: number;
}

/** `timeout` is the agent's, in seconds. */
export function limitsWithin(timeout: number): TimeLimits {
  const margin = Math.min(60, Math.max(3, Math.ceil(timeout / 6)));
  return { deadline: timeout - margin, lastMs: (timeout - margin / 2) * 1000 };
}

/** The hold, with a deadline that is within the limits. */
export function limited(hold: Hold | undefined, { deadline }: TimeLimits): Hold {
  const own = hold?.deadline && durationMs(hold.deadline);
  return own && own <= deadline * 1000 ? hold : { ...hold, deadline: `${deadline}s` };
}
