import { HoldpointError } from "../../common/error.ts";
import { isObject, type JsonObject } from "../../common/json.ts";
import type { CodingAgent, Moment } from "./agent.ts";

/** What an agent sends to a hook. Its call id is left out: Gemini has none, and a call that is tried again has a new one. */
export interface HookEvent {
  readonly moment: Exclude<Moment, "interrupt">;
  readonly session: string;
  readonly tool: string;
  readonly input: JsonObject;
  readonly cwd?: string | undefined;
}

export interface Interrupt {
  readonly moment: "interrupt";
  readonly session: string;
}

/** The three agents use the same keys. Anything else is an error, since a guess could let a call through. */
export function readEvent({ title, events }: CodingAgent, text: string): HookEvent | Interrupt {
  const fault = (problem: string): HoldpointError =>
    new HoldpointError("invalid", `stdin is not an event from ${title}: ${problem}.`);
  let event: unknown;
  try {
    event = JSON.parse(text);
  } catch {
    throw fault(text.trim() === "" ? "it is empty" : "it is not JSON");
  }
  if (!isObject(event)) throw fault("it is not a JSON object");
  const { hook_event_name: name, session_id: session, tool_name: tool, tool_input: input, cwd } = event;
  const moment = (Object.keys(events) as Moment[]).find((each) => events[each] === name);
  if (!moment) throw fault(`hook_event_name must be ${Object.values(events).join(" or ")}`);
  if (!isText(session)) throw fault("it has no session_id");
  if (moment === "interrupt") return { moment, session };
  if (!isText(tool)) throw fault("it has no tool_name");
  if (!isObject(input)) throw fault("tool_input must be an object");
  if (cwd !== undefined && !isText(cwd)) throw fault("cwd must be a path");
  return { moment, session, tool, input: input as JsonObject, cwd };
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
