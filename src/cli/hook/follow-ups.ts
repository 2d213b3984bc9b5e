// An agent may run the hook again for a call that was approved: before it shows a prompt of its own, or after the tool.
// Those events name no request, and come for free calls too. So the answer to each is left in a file, which is taken once.
import type { CodingAgent, HookAnswer, Moment } from "../../adapters/coding-agents/agent.ts";
import type { HookEvent } from "../../adapters/coding-agents/event.ts";
import { isObject } from "../../common/json.ts";
import { tryToKeep } from "../kept-files.ts";
import { ownPath } from "./places.ts";

const { existsSync, readdirSync, readFileSync, unlinkSync } = process.getBuiltinModule("node:fs");

/** The agent's prompt follows at once. The tool may run for a long time. */
const LIFE_MS = { permission: 60_000, after: 86_400_000 };

/** `event` is the approved call, with its edit if there was one. */
export function leaveFollowUps(agent: CodingAgent, event: HookEvent, context: string | undefined): void {
  const leave = (moment: keyof typeof LIFE_MS): void => {
    const name = `${Date.now() + LIFE_MS[moment]}-${process.pid}-${moment}.json`;
    tryToKeep(ownPath("hook", "approved", name), JSON.stringify({ call: callIn(agent, event), context }));
  };
  if (agent.events.permission) leave("permission");
  if (agent.events.after && context) leave("after");
}

/** Takes what was left for this call at this moment, if anything was. It also removes what has lapsed. */
export function takeFollowUp(agent: CodingAgent, event: HookEvent, moment: Moment = event.moment): HookAnswer {
  const folder = ownPath("hook", "approved");
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = `${folder}/${name}`;
    try {
      if (Number.parseInt(name, 10) <= Date.now()) unlinkSync(path);
      else if (name.endsWith(`-${moment}.json`)) {
        const { call, context } = JSON.parse(readFileSync(path, "utf8"));
        if (call !== callIn(agent, event)) continue;
        unlinkSync(path);
        return { is: "allow", context };
      }
    } catch {
      // Another hook removed it first.
    }
  }
  return { is: "none" };
}

/** The call as text that is the same in each of its events, whatever the order of its keys. */
function callIn(agent: CodingAgent, { session, tool, input, cwd }: HookEvent): string {
  // Codex trims a patch between the two events.
  const read = agent.argumentsOf?.(tool)?.map((name) => String(input[name]).trim()) ?? input;
  const sorted = (_key: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify([agent.name, session, tool, cwd, read], sorted);
}
