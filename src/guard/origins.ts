// Some providers use one call id again and again, and an application may drop the earlier calls from its history. So
// the journal notes the turn that each held call came from, and an identical call from another turn gets a new id.
import { type History, identify, type Step } from "../journal/history.ts";
import { Ledger } from "../journal/ledger.ts";
import type { Asker } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { callId, firstNot, subjectOf } from "./repeats.ts";

/** The id of the step that notes a call's origin, as its input. */
const ORIGIN = "tool-call-origin";

/** How many identical calls back an origin is looked for. An older one is asked about anew. */
const REMEMBERED = 100;

/** The call under the id that it has in the journal. The first keeps its own, as do calls stored with no origin. */
export async function placed(asker: Asker, call: ToolCall): Promise<ToolCall> {
  if (call.origin === undefined) return call;
  const subject = subjectOf(asker.keyOf(call), call.name, call.input);
  const origin = call.origin === null ? undefined : subjectOf(call.origin);
  const ledger = await Ledger.open(asker.journal);
  let repeat = 1;
  const noted = await ledger.write(asker.now, (history) => {
    const latest = firstNot((each) => noteOf(history, subject, each) !== undefined) - 1;
    repeat = latest;
    if (origin === undefined) return undefined;
    for (; repeat > Math.max(0, latest - REMEMBERED); repeat--) {
      if (noteOf(history, subject, repeat)?.input === origin) return undefined;
    }
    repeat = latest + 1;
    return { type: "step-started", id: ORIGIN, key: callId(subject, repeat), input: origin, checks: [] };
  });
  if (noted) await ledger.write(asker.now, () => ({ type: "step-done", start: noted.seq }));
  return { ...call, id: repeat > 1 ? `${call.id}~${repeat}` : call.id, origin: undefined };
}

function noteOf({ steps }: History, subject: string, repeat: number): Step | undefined {
  return steps.get(identify({ id: ORIGIN, key: callId(subject, repeat) }));
}
