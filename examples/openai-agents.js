// An OpenAI Agents run that pauses twice, for a question and for a deployment. The model is scripted, so it needs no key.
import { Agent, RunState, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from "@openai/agents/testing";
import { answer, memoryJournal } from "holdpoint";
import { terminalHost } from "holdpoint/node";
import { guardTools } from "holdpoint/openai-agents";
import { z } from "zod";

setTracingDisabled(true);

const deploy = tool({
  name: "deploy",
  description: "Deploys the current build",
  parameters: z.object({ target: z.string() }),
  execute: ({ target }) => `Deployed to ${target}.`,
});

const journal = memoryJournal();
const { tools, resume } = guardTools([deploy], { journal, ask: true, policy: { deploy: "MUST" } });
const agent = new Agent({ name: "Release", tools, model: scriptedModel() });

const person = terminalHost();
let result = await run(agent, "Deploy the build.");
while (result.interruptions.length > 0) {
  // A server would store this string, and go on in the request that brings the answer.
  const state = await RunState.fromString(agent, result.state.toString());
  for (const { ref } of (await resume(state)).waiting) await answer(journal, ref, person).catch(leave);
  await resume(state);
  result = await run(agent, state);
}
console.log(result.finalOutput);

function leave(error) {
  console.log(error.message);
  process.exit();
}

/** Asks where to deploy, deploys there, and reports what came of it. */
function scriptedModel() {
  const question = { kind: "choice", question: "Deploy where?", options: ["staging", "production"] };
  const told = ({ request }) => request.input.at(-1).output.text;
  return new ScriptedModel([
    [functionCall("askPerson", question, { callId: "call_1" })],
    modelResponder((call) => [functionCall("deploy", { target: JSON.parse(told(call)).answer }, { callId: "call_2" })]),
    modelResponder((call) => [assistantMessage(told(call))]),
  ]);
}
