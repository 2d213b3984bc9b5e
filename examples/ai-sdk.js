// An AI SDK run that pauses twice, for a question and for a deployment. The model is scripted, so it needs no key.
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { answer, memoryJournal } from "holdpoint";
import { guardTools } from "holdpoint/ai-sdk";
import { terminalHost } from "holdpoint/node";
import { z } from "zod";

const deploy = tool({
  description: "Deploys the current build",
  inputSchema: z.object({ target: z.string() }),
  execute: ({ target }) => `Deployed to ${target}.`,
});

const journal = memoryJournal();
const { tools, resume } = guardTools({ deploy }, { journal, ask: true, policy: { deploy: "MUST" } });

const model = scriptedModel();
const person = terminalHost();
let messages = [{ role: "user", content: "Deploy the build." }];
for (;;) {
  const result = await generateText({ model, tools, messages, stopWhen: stepCountIs(5) });
  messages.push(...result.response.messages);
  const { waiting } = await resume(messages);
  if (waiting.length === 0) {
    console.log(result.text);
    break;
  }
  // A server would store `messages` here, and go on in the request that brings the answer.
  for (const { ref } of waiting) await answer(journal, ref, person).catch(leave);
  ({ messages } = await resume(messages));
}

function leave(error) {
  console.log(error.message);
  process.exit();
}

/** Asks where to deploy, deploys there, and reports what came of it. */
function scriptedModel() {
  const call = (toolName, input) => ({
    type: "tool-call",
    toolCallId: toolName,
    toolName,
    input: JSON.stringify(input),
  });
  function next(result) {
    if (!result?.output)
      return call("askPerson", { kind: "choice", question: "Deploy where?", options: ["staging", "production"] });
    const { value, reason } = result.output;
    return value?.answer ? call("deploy", { target: value.answer }) : { type: "text", text: value ?? reason };
  }
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const part = next(prompt.at(-1).content[0]);
      const finishReason = { unified: part.type === "text" ? "stop" : "tool-calls" };
      return { content: [part], finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
    },
  });
}
