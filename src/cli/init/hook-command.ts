import type { CodingAgent } from "../../adapters/coding-agents/agent.ts";
import { HoldpointError } from "../../common/error.ts";
import { shellWord } from "../hook/answer-command.ts";
import { ownProgram } from "../hook/places.ts";
import { TEST_PASSED, TEST_TOOL } from "../hook/self-test.ts";
import { runProgram } from "./program.ts";

/** How long the agent lets the hook wait, in seconds. */
export const TIMEOUT = 86_400;

/**
 * The shell line that the agent runs. Every path is absolute, so neither the PATH nor the agent's folder can swap one.
 * Its last part makes a failure to start into an exit code of 2 with a message, the one failure that all agents block on.
 */
export function hookCommand(agent: CodingAgent, policy: string, locale: string | undefined): string {
  const flags = ["--policy", policy, "--timeout", String(TIMEOUT), ...(locale ? ["--locale", locale] : [])];
  const line = [process.execPath, ownProgram(), "hook", agent.name, ...flags].map(shellWord).join(" ");
  return `${line} || { echo 'The holdpoint hook failed, so this call is denied. Tell the person.' >&2; exit 2; }`;
}

/** Runs the line as the agent would, and throws unless the hook got as far as its journal. */
export async function tryHook(agent: CodingAgent, command: string): Promise<void> {
  const event = {
    hook_event_name: agent.events.before,
    session_id: "self-test",
    cwd: process.cwd(),
    tool_name: TEST_TOOL,
    tool_input: {},
  };
  const { ok, stdout, stderr } = await runProgram(["/bin/sh", "-c", command], JSON.stringify(event));
  const expected = JSON.stringify(agent.output("before", { is: "deny", reason: TEST_PASSED }));
  if (ok && stdout.trim() === expected) return;
  const reason = /^\{.*eason":("(?:[^"\\]|\\.)*")/.exec(stdout)?.[1];
  const cause = reason ? JSON.parse(reason) : stderr.trim() || `It printed: ${stdout.trim()}`;
  throw new HoldpointError("storage", `The hook failed its test, so ${agent.settings} was not changed.\n${cause}`);
}
