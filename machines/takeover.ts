import type { RequestState } from "./terms.ts";

/** What the journal shows of one request that a hook raised. */
export interface LeftRequest {
  readonly state: RequestState;
  /** It was answered with a no. */
  readonly refusal: boolean;
  /** Its deadline has passed, whether or not it was answered before then. */
  readonly overdue: boolean;
  /** Its answer has been given to the agent, or set aside. */
  readonly spent: boolean;
}

/** An answer that did not count, such as an edit that does not fit the tool, is `used` up and asked again. */
const LIVE: readonly RequestState[] = ["open", "answered", "used"];

/**
 * Whether an identical call may go on with the requests of a hook that has died, so that the person is not asked twice.
 * A yes that nobody used lapses at its deadline, and a no is never inherited: the new call is asked about afresh.
 */
export function mayTakeOver(requests: readonly LeftRequest[]): boolean {
  return requests.every(({ state, refusal, overdue, spent }) => LIVE.includes(state) && !refusal && !overdue && !spent);
}
