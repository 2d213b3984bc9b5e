// Some providers use one call id again and again, and an application may drop the earlier calls from its history. So
// the journal notes the turn that each held call came from, and an identical call from another turn gets a new id.
import { HoldpointError } from "../common/error.ts";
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
    const known = origin === undefined ? repeatsOf(history, subject) : repeatFrom(history, subject, origin);
    repeat = known ?? repeatsOf(history, subject) + 1;
    if (known !== undefined) return undefined;
    return { type: "step-started", id: ORIGIN, key: callId(subject, repeat), input: origin as string, checks: [] };
  });
  if (noted) await ledger.write(asker.now, () => ({ type: "step-done", start: noted.seq }));
  return { ...call, id: repeat > 1 ? `${call.id}~${repeat}` : call.id, origin: undefined };
}

/** Whether a policy has held this call from this turn. It writes nothing. */
export async function wasPlaced(asker: Asker, call: ToolCall): Promise<boolean> {
  const { history } = await Ledger.open(asker.journal);
  if (!call.origin || history.requests.size === 0) return false;
  try {
    const subject = subjectOf(asker.keyOf(call), call.name, call.input);
    return repeatFrom(history, subject, subjectOf(call.origin)) !== undefined;
  } catch (error) {
    // A call with no id, or with arguments that cannot be shown, could not have been held.
    if (error instanceof HoldpointError) return false;
    throw error;
  }
}

/** How many identical calls have been noted. */
function repeatsOf(history: History, subject: string): number {
  return firstNot((repeat) => noteOf(history, subject, repeat) !== undefined) - 1;
}

/** Which of the identical calls came from this origin, if one did. */
function repeatFrom(history: History, subject: string, origin: string): number | undefined {
  const latest = repeatsOf(history, subject);
  for (let repeat = latest; repeat > Math.max(0, latest - REMEMBERED); repeat--) {
    if (noteOf(history, subject, repeat)?.input === origin) return repeat;
  }
  return undefined;
}

function noteOf({ steps }: History, subject: string, repeat: number): Step | undefined {
  return steps.get(identify({ id: ORIGIN, key: callId(subject, repeat) }));
}
