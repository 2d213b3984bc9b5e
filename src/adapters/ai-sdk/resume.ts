import type { JSONValue, ModelMessage, ToolApprovalResponse, ToolResultPart } from "ai";
import { promptOf, QUIETLY, type Toolbox, type WaitingPrompt } from "../../guard/toolbox.ts";
import { callsIn, type PastCall } from "./history.ts";
import { withEdit } from "./output.ts";

export interface Resumed {
  /** The history to give the model, once nothing is waiting. */
  readonly messages: ModelMessage[];
  readonly waiting: WaitingPrompt[];
}

/**
 * Adds the journal's decisions to a message history, and lists the prompts that are still waiting. `approvesItself` says
 * whether the application has approvals of its own for a tool.
 */
export async function resume(
  toolbox: Toolbox,
  history: readonly ModelMessage[],
  approvesItself: (name: string) => boolean,
): Promise<Resumed> {
  const calls = callsIn(history);
  const waiting: WaitingPrompt[] = [];
  const responses: ToolApprovalResponse[] = [];
  const overruled = new Set<string>();
  let turn: number | undefined;
  for (const { call, toolCallId, approvalId, approved, result, providerExecuted, at } of calls) {
    if (approvalId === undefined || result) continue;
    if (!providerExecuted || approved === undefined) turn ??= at;
    if (approved === false) continue;
    // A provider runs the call that it made, and takes no other arguments.
    let verdict = await toolbox.decide(call, {
      ...QUIETLY,
      ...(providerExecuted ? { editing: undefined } : { askRerun: true }),
    });
    // A no to a second attempt is used up once it is read, so `execute` would not see it.
    if (approved && verdict.status === "refused" && verdict.rerun) overruled.add(approvalId);
    if (verdict.status === "free") {
      const released = await toolbox.release(call);
      if (!released) continue;
      const skipsOwn = released.status === "free" && approved === undefined && approvesItself(call.name);
      verdict = skipsOwn ? toolbox.policyChanged(call.name) : released;
      if (approved && verdict.status === "refused") overruled.add(approvalId);
    }
    // No `execute` of ours stands between a client's approval and the provider.
    if (providerExecuted && approved && "message" in verdict) overruled.add(approvalId);
    if (verdict.status === "waiting") waiting.push(promptOf(verdict, toolCallId));
    else if (approved === undefined || overruled.has(approvalId)) {
      const reason = verdict.status === "refused" && !toolbox.isAsk(call.name) && verdict.message;
      const decision = reason ? { approved: false, reason } : { approved: true };
      responses.push({
        type: "tool-approval-response",
        approvalId,
        ...decision,
        ...(providerExecuted && { providerExecuted }),
      });
    }
  }
  const known = without(overruled, await withJournaledAnswers(toolbox, history, calls));
  if (waiting.length > 0) return { messages: known, waiting };
  const messages = turn === undefined ? known : endingWith(turn, known);
  if (responses.length === 0) return { messages, waiting };

  // The SDK reads approvals from the last message alone, which may hold the client's for other tools.
  const last = messages.at(-1);
  if (last?.role !== "tool") return { messages: [...messages, { role: "tool", content: responses }], waiting };
  return { messages: messages.with(-1, { ...last, content: [...last.content, ...responses] }), waiting };
}

function without(approvals: ReadonlySet<string>, messages: readonly ModelMessage[]): ModelMessage[] {
  return messages.map((message) => {
    if (message.role !== "tool") return message;
    const kept = message.content.filter(
      (part) => part.type !== "tool-approval-response" || !approvals.has(part.approvalId),
    );
    return { ...message, content: kept };
  });
}

/**
 * Moves what the user wrote during a pause ahead of the paused turn. The SDK adds results at the end of a history, and
 * refuses one that has a user's message between a call and its result.
 */
function endingWith(turn: number, messages: readonly ModelMessage[]): ModelMessage[] {
  const since = messages.slice(turn);
  const isWritten = ({ role }: ModelMessage): boolean => role === "user" || role === "system";
  return [...messages.slice(0, turn), ...since.filter(isWritten), ...since.filter((each) => !isWritten(each))];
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
