import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { type ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { guardTools } from "../../src/adapters/langgraph/index.ts";
import type { Harness, Scene, Turn } from "./adapter-scene.ts";

export type Call = [name: string, input: Record<string, unknown>, id?: string];

for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];

export const thread = { configurable: { thread_id: "release" } };
export const opening = { messages: [new HumanMessage("Ship it.")] };

/** Its model makes these calls. Given tool results, it says them back as a JSON list. */
export function scriptedGraph(
  tools: ToolNode,
  calls: Call[] = [],
  checkpointer: MemorySaver | false = new MemorySaver(),
) {
  function model({ messages }) {
    const results = messages.filter(({ type }) => type === "tool").map(({ content }) => content);
    const tool_calls = calls.map(([name, args, id = "call_1"]) => ({ name, args, id }));
    return { messages: [new AIMessage(results.length > 0 ? JSON.stringify(results) : { content: "", tool_calls })] };
  }
  return new StateGraph(MessagesAnnotation)
    .addNode("model", model)
    .addNode("tools", tools)
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer });
}

/** A checkpointer's whole content, which stands for a database that outlives the process. */
export function dump({ storage, writes }: MemorySaver): string {
  const readable = (_, value) => (value instanceof Uint8Array ? { utf8: new TextDecoder().decode(value) } : value);
  return JSON.stringify({ storage, writes }, readable);
}

export function restore(snapshot: string): MemorySaver {
  const stored = JSON.parse(snapshot, (_, value) => (value?.utf8 ? new TextEncoder().encode(value.utf8) : value));
  return Object.assign(new MemorySaver(), stored);
}

async function turn(scene: Scene, checkpointer: MemorySaver, input, calls?: Call[]): Promise<Turn> {
  const { journal, policy, host, signal } = scene;
  const deploy = tool((input) => scene.deploy(input), { name: "deploy", schema: z.object({ target: z.string() }) });
  const graph = scriptedGraph(guardTools([deploy], { journal, policy, host }), calls, checkpointer);
  const configurable = { thread_id: scene.conversation ?? thread.configurable.thread_id };
  const state = await graph.invoke(input, { configurable, signal }).catch((error) => {
    if (!signal?.aborted) throw error;
  });
  const paused = !state || "__interrupt__" in state;
  return { paused, snapshot: dump(checkpointer), told: paused ? "" : state.messages.at(-1).content };
}

export const harness: Harness = {
  alwaysInConversation: true,
  start: (scene, input) => turn(scene, new MemorySaver(), opening, [["deploy", input, scene.callId]]),
  resume(scene, snapshot, edited) {
    const checkpointer = restore(edited ? snapshot.replaceAll("staging", edited.target) : snapshot);
    return turn(scene, checkpointer, new Command({ resume: true }));
  },
};
