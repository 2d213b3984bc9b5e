import { HoldpointError } from "../common/error.ts";

const DAY = 86_400_000;

/** A timer set past about 24.8 days, or to Infinity, fires at once. */
const LONGEST = 24 * DAY;

/** How long to wait for a person, where a framework insists on a limit. */
export function checkTimeout(timeout: number = DAY): number {
  if (Number.isInteger(timeout) && timeout > 0 && timeout <= LONGEST) return timeout;
  const message = `timeout: must be a whole number of milliseconds from 1 to ${LONGEST} (24 days), not ${timeout}.`;
  throw new HoldpointError("invalid", message, { path: ["timeout"] });
}
