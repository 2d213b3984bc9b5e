import type { HoldpointEvent } from "../../engine/events.ts";
import type { Stop } from "../../stops/spec/stop.ts";

/** What was chosen at a decomposition's first menu, if this is the wait for its second. */
export function firstSelection({ rules, ask, result }: Stop, event: HoldpointEvent): object | undefined {
  if (event.type !== "waiting" || rules?.modifyOn === undefined) return undefined;
  const [first, second] = (["answer", "modification"] as const).map((part) => ask?.(part).control.question);
  if (event.question !== second || first === second) return undefined;
  return result({ answer: rules.modifyOn }, event.since) as object;
}
