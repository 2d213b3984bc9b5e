import { Agent, Runner, RunState, setTracingDisabled, type Tool, tool } from "@openai/agents";
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from "@openai/agents/testing";
import { z } from "zod";
import { guardTools } from "../../src/adapters/openai-agents/index.ts";
import type { Harness, Scene, Turn } from "./adapter-scene.ts";

export type Call = [name: string, input: string | Record<string, unknown>, id?: string, namespace?: string];

setTracingDisabled(true);
export const runner = new Runner({ tracingDisabled: true });

/** Its model makes these calls. Given tool results, it says them back as a JSON list. */
export function scriptedAgent(tools: Tool[], calls: Call[] = [], name = "Release") {
  const respond = modelResponder(({ request: { input } }) => {
    const results = Array.isArray(input) ? input.filter(({ type }) => type === "function_call_result") : [];
    if (results.length > 0) return [assistantMessage(JSON.stringify(results.map(({ output }) => output.text)))];
    return calls.map(([name, input, callId = "call_1", namespace]) => functionCall(name, input, { callId, namespace }));
  });
  return new Agent({ name, tools, model: new ScriptedModel([respond, respond, respond]) });
}

function agentFor({ journal, policy, host, signal, deploy, conversation }: Scene, calls?: Call[]) {
  const parameters = z.object({ target: z.string() });
  const given = [tool({ name: "deploy", description: "Deploys", parameters, execute: (input) => deploy(input) })];
  return scriptedAgent(guardTools(given, { journal, policy, host, signal, conversation }).tools, calls);
}

async function turn(agent: Agent, input): Promise<Turn> {
  const result = await runner.run(agent, input);
  const paused = result.interruptions.length > 0;
  return { paused, snapshot: result.state.toString(), told: paused ? "" : result.finalOutput };
}

export const harness: Harness = {
  trustsCallIds: true,
  start: (scene, input) => turn(agentFor(scene, [["deploy", input, scene.callId]]), "Ship it."),
  async resume(scene, snapshot, edited) {
    const agent = agentFor(scene);
    const state = await RunState.fromString(agent, edited ? snapshot.replaceAll("staging", edited.target) : snapshot);
    for (const item of state.getInterruptions()) state.approve(item, { alwaysApprove: true });
    return turn(agent, state);
  },
};
