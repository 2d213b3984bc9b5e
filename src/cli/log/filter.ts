import { nameKey } from "../../../machines/people.ts";
import { durationMs } from "../../common/duration.ts";
import { quote } from "../../common/messages.ts";
import type { ListedDecision } from "../../inbox/decisions.ts";
import { isIsoTime } from "../../stops/spec/hold.ts";
import { usage } from "../exit.ts";

/** The test that `--skips`, `--by` and `--since` put each decision to. */
export function filterOf({
  skips,
  by,
  since,
}: {
  skips?: true;
  by?: string;
  since?: string;
}): (each: ListedDecision) => boolean {
  const from = since === undefined ? undefined : startOf(since);
  return (each) =>
    (!skips || each.skip !== undefined) &&
    (by === undefined || nameKey(each.by ?? "") === nameKey(by)) &&
    (from === undefined || Date.parse(each.timestamp) >= from);
}

function startOf(since: string): number {
  const span = durationMs(since);
  if (span !== undefined) return Date.now() - span;
  // The log's own times are in UTC, so a day is too.
  const time = [since, `${since}T00:00Z`].find(isIsoTime);
  if (time) return Date.parse(time);
  throw usage(
    `--since takes a span such as 7d, a day such as 2030-01-31 or an ISO time with its zone, not ${quote(since)}.`,
  );
}
