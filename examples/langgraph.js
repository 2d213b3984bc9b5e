// A graph that is interrupted twice: by a question in a node, and by a guarded tool. It calls no model, so it needs no key.
import { AIMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { memoryJournal } from "holdpoint";
import { guardTools, holdNode } from "holdpoint/langgraph";
import { terminalHost } from "holdpoint/node";
import { z } from "zod";

const deploy = tool(({ target }) => `Deployed to ${target}.`, {
  name: "deploy",
  description: "Deploys the current build",
  schema: z.object({ target: z.string() }),
});

async function plan(_state, ctx) {
  const target = await ctx.ask({ kind: "choice", question: "Deploy where?", options: ["staging", "production"] });
  // A model would write this call.
  return {
    messages: [new AIMessage({ content: "", tool_calls: [{ id: "call_1", name: "deploy", args: { target } }] })],
  };
}

const journal = memoryJournal();
const graph = new StateGraph(MessagesAnnotation)
  .addNode("plan", holdNode(plan, { journal, onHalt: leave }))
  .addNode("tools", guardTools([deploy], { journal, policy: { deploy: "MUST" } }))
  .addEdge(START, "plan")
  .addEdge("plan", "tools")
  .compile({ checkpointer: new MemorySaver() });

const person = terminalHost();
const config = { configurable: { thread_id: "release" } };
let state = await graph.invoke({ messages: [] }, config);
while (state.__interrupt__) {
  // A server would send the prompt to its client, and resume in the request that brings the reply.
  const [{ id, value }] = state.__interrupt__;
  const [prompt] = value.prompts;
  const reply = await person(prompt, { signal: new AbortController().signal });
  if (reply.defer) leave(new Error(`"${prompt.id}" is still waiting for an answer.`));
  state = await graph.invoke(new Command({ resume: { [id]: { ref: prompt.ref, ...reply } } }), config);
}
console.log(state.messages.at(-1).content);

function leave(error) {
  console.log(error.message);
  process.exit();
}
