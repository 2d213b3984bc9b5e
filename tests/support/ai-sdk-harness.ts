import { generateText, type ModelMessage, stepCountIs, type ToolSet, tool } from "ai";
import { convertArrayToReadableStream, MockLanguageModelV3 } from "ai/test";
import { z } from "zod";
import { guardTools } from "../../src/adapters/ai-sdk/index.ts";
import type { Harness, Scene, Turn } from "./adapter-scene.ts";

export type Call = [name: string, input: unknown, id?: string];

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** Makes these calls when the user has just spoken. Given tool results, it says them back as JSON. */
export function scriptedModel(calls: Call[] = []) {
  function respond({ prompt }) {
    const last = prompt.at(-1);
    const told = last.role === "tool";
    const content = told
      ? [{ type: "text", text: JSON.stringify(last.content.map(({ output }) => output)) }]
      : calls.map(([toolName, input, toolCallId = "call_1"]) => {
          return { type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) };
        });
    return { content, finishReason: { unified: told ? "stop" : "tool-calls" }, usage, warnings: [] };
  }
  return new MockLanguageModelV3({
    doGenerate: async (request) => respond(request),
    async doStream(request) {
      const { content, finishReason } = respond(request);
      const parts = content.flatMap((part) =>
        part.type === "text"
          ? ["text-start", "text-delta", "text-end"].map((type) => ({ type, id: "t", delta: part.text }))
          : part,
      );
      return { stream: convertArrayToReadableStream([...parts, { type: "finish", finishReason, usage }]) };
    },
  });
}

export const opening: ModelMessage[] = [{ role: "user", content: "Ship it." }];

export async function converse(tools: ToolSet, calls: Call[], messages = opening, abortSignal?: AbortSignal) {
  const model = scriptedModel(calls);
  const result = await generateText({ model, tools, messages, abortSignal, stopWhen: stepCountIs(3) });
  // Version 7 has the first, and only the last step's in the second.
  const added = result.responseMessages ?? result.response.messages;
  const history: ModelMessage[] = JSON.parse(JSON.stringify([...messages, ...added]));
  return { paused: result.content.some(({ type }) => type === "tool-approval-request"), history, told: result.text };
}

/** What a client adds when its user presses the SDK's own Approve button. */
export function withBareYes(history: ModelMessage[]): ModelMessage[] {
  const requests = history.flatMap(({ content }) => content).filter((part) => part.type === "tool-approval-request");
  const content = requests.map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved: true }));
  return [...history, { role: "tool", content }];
}

async function turn(scene: Scene, calls: Call[], messages?: ModelMessage[]): Promise<Turn> {
  const { journal, policy, host, signal, conversation } = scene;
  const deploy = tool({ inputSchema: z.object({ target: z.string() }), execute: scene.deploy });
  const { tools } = guardTools({ deploy }, { journal, policy, host, conversation });
  const { history, ...rest } = await converse(tools, calls, messages, signal);
  return { ...rest, snapshot: JSON.stringify(history) };
}

export const harness: Harness = {
  start: (scene, input) =>
    turn(scene, [["deploy", input, scene.callId]], [{ role: "user", content: scene.opening ?? "Ship it." }]),
  resume(scene, snapshot, edited) {
    const history = JSON.parse(snapshot, (key, value) => (/^input/.test(key) && edited ? edited : value));
    return turn(scene, [], withBareYes(history));
  },
};
