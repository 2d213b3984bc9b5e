import type { JSONValue, ModelMessage, ToolApprovalResponse, ToolResultPart } from "ai";
import { promptOf, QUIETLY, type Toolbox, type WaitingPrompt } from "../../guard/toolbox.ts";
import { callsIn, type PastCall } from "./history.ts";
import { withEdit } from "./output.ts";

export interface Resumed {
  /** The history to give the model, once nothing is waiting. */
  readonly messages: ModelMessage[];
  readonly waiting: WaitingPrompt[];
}

/** Adds the journal's decisions to a message history, and lists the prompts that are still waiting. */
export async function resume(toolbox: Toolbox, history: readonly ModelMessage[]): Promise<Resumed> {
  const calls = callsIn(history);
  const messages = await withJournaledAnswers(toolbox, history, calls);
  const waiting: WaitingPrompt[] = [];
  const responses: ToolApprovalResponse[] = [];
  for (const { call, toolCallId, approvalId, approved, result } of calls) {
    if (approvalId === undefined || result || approved === false) continue;
    const verdict = await toolbox.decide(call, QUIETLY);
    if (verdict.status === "waiting") waiting.push(promptOf(verdict, toolCallId));
    else if (verdict.status !== "free" && approved === undefined) {
      const denied = verdict.status === "refused" && !toolbox.isAsk(call.name);
      const decision = denied ? { approved: false, reason: verdict.message } : { approved: true };
      responses.push({ type: "tool-approval-response", approvalId, ...decision });
    }
  }
  if (waiting.length > 0 || responses.length === 0) return { messages, waiting };

  // The SDK reads approvals from the last message alone, which may hold the client's for other tools.
  const last = messages.at(-1);
  if (last?.role !== "tool") return { messages: [...messages, { role: "tool", content: responses }], waiting };
  return { messages: messages.with(-1, { ...last, content: [...last.content, ...responses] }), waiting };
}

/**
 * Replaces each `askPerson` result with the answer in the journal. A client can write any tool result, and the model
 * would believe that the person had said it. It also says again which calls were edited, since a history that was
 * rebuilt from UI messages has only their bare results.
 */
async function withJournaledAnswers(
  toolbox: Toolbox,
  history: readonly ModelMessage[],
  calls: readonly PastCall[],
): Promise<ModelMessage[]> {
  const outputs = new Map<unknown, ToolResultPart["output"]>();
  const questions = calls.filter(({ call }) => toolbox.isAsk(call.name));
  for (const { call, result } of questions) {
    if (!result) continue;
    const known = await toolbox.recall(call);
    const output =
      "value" in known
        ? ({ type: "json", value: known.value as JSONValue } as const)
        : ({ type: "error-text", value: known.message } as const);
    outputs.set(result, output);
  }
  for (const { call, result } of calls) {
    const edited = result && toolbox.covers(call.name) && (await toolbox.pastEdit(call));
    if (edited) outputs.set(result, withEdit(result.output, edited));
  }
  const asked = new Set(questions.map(({ toolCallId }) => toolCallId));
  const approvals = new Set(questions.map(({ approvalId }) => approvalId));
  const paired = new Set(calls.map(({ result }) => result));
  return history.map((message) => {
    if (typeof message.content === "string") return message;
    const content = message.content.flatMap((part): unknown => {
      // The SDK passes a denial's reason to the model as the call's result, so a client could forge an answer there
      // too.
      if (part.type === "tool-approval-response" && approvals.has(part.approvalId))
        return { ...part, reason: undefined };
      if (part.type !== "tool-result") return part;
      if (outputs.has(part)) return { ...part, output: outputs.get(part) };
      const stray = toolbox.isAsk(part.toolName) || (!paired.has(part) && asked.has(part.toolCallId));
      return stray ? [] : part;
    });
    return { ...message, content } as ModelMessage;
  });
}
