import type { History } from "../../journal/history.ts";
import type { BriefRequest, OpenRequest } from "./listed.ts";

export type Change =
  | { readonly type: "opened" | "changed"; readonly request: BriefRequest }
  /** `state` is `answered`, `cancelled`, `withdrawn`, `expired` or `stale`, or for its whole run, `damaged` or `pruned`. */
  | {
      readonly type: "closed";
      readonly run: string;
      readonly ref: string;
      readonly state: string;
      readonly by?: string;
    };

/** What has happened to one run's open requests. `source` is its history now, or why it has none. */
export function changesBetween(
  before: readonly OpenRequest[],
  after: readonly OpenRequest[],
  source: History | "pruned" | "damaged",
): Change[] {
  const gone = new Map(before.map((each) => [each.brief.ref, each]));
  const others = after.flatMap((each): Change | [] => {
    const earlier = gone.get(each.brief.ref);
    gone.delete(each.brief.ref);
    return earlier === each ? [] : { type: earlier ? "changed" : "opened", request: each.brief };
  });
  const closed = [...gone].map(([ref, { run }]): Change => ({ type: "closed", run, ref, ...endOf(ref, source) }));
  return [...closed, ...others];
}

function endOf(ref: string, source: History | string): { state: string; by?: string } {
  if (typeof source === "string") return { state: source };
  const request = source.requests.get(ref);
  // Its journal was removed, or begun anew.
  if (!request) return { state: "stale" };
  // Its deadline has passed, and nobody has recorded that yet.
  if (request.state === "open") return { state: "expired" };
  const { type, by } = request.reply ?? { type: "stale" };
  const state = type === "answer" ? "answered" : type === "cancel" ? "cancelled" : type;
  return { state, ...(by !== undefined && { by }) };
}
