// Turns what the journal holds into events for the machine of a tool call.
import type { ToolCallFacts, ToolCallState } from "../../machines/terms.ts";
import { toolCallTable } from "../../machines/tool-call.ts";
import type { Step } from "../journal/history.ts";

const STEP_EVENTS = { started: [], done: ["finish"], failed: ["fail"] } as const;

/** The state of a call that has just been submitted. `attempt` is its last one, if it has ever started. */
export function stateOnArrival(facts: ToolCallFacts, attempt?: Step): ToolCallState {
  if (!attempt) return toolCallTable.start(facts);
  let state: ToolCallState = "running";
  for (const type of [...STEP_EVENTS[attempt.state], "resubmit"] as const) {
    state = toolCallTable.next(state, { type }, facts) ?? state;
  }
  return state;
}
