import type { ModelMessage, ToolResultPart } from "ai";
import { numbered, type ToolCall } from "../../guard/call.ts";

/** A tool call in a history, and how far it has got. */
export interface PastCall {
  readonly toolCallId: string;
  readonly call: ToolCall;
  approvalId?: string;
  /**
   * The approval that the client put in the history. It is not trusted as the person's answer, which only the journal
   * holds.
   */
  approved?: boolean;
  result?: ToolResultPart;
}

export function callsIn(messages: readonly ModelMessage[]): PastCall[] {
  const calls: PastCall[] = [];
  const byId = new Map<string, PastCall>();
  const byApproval = new Map<string, PastCall>();
  const finished = new Map<string, number>();
  for (const { content } of messages) {
    for (const part of typeof content === "string" ? [] : content) {
      if (part.type === "tool-call") {
        const { toolCallId, toolName: name, input } = part;
        const past = { toolCallId, call: { id: numbered(toolCallId, finished.get(toolCallId) ?? 0), name, input } };
        calls.push(past);
        byId.set(toolCallId, past);
      } else if (part.type === "tool-approval-request") {
        const past = byId.get(part.toolCallId);
        if (past) byApproval.set(part.approvalId, Object.assign(past, { approvalId: part.approvalId }));
      } else if (part.type === "tool-approval-response") {
        const past = byApproval.get(part.approvalId);
        if (past) past.approved ??= part.approved;
      } else if (part.type === "tool-result") {
        const past = byId.get(part.toolCallId);
        if (!past || past.result) continue;
        past.result = part;
        finished.set(part.toolCallId, (finished.get(part.toolCallId) ?? 0) + 1);
      }
    }
  }
  return calls;
}

/** The call that the SDK is asking about, and whether it is one that it paused for. */
export function currentCall(
  name: string,
  input: unknown,
  { toolCallId, messages }: { readonly toolCallId: string; readonly messages: readonly ModelMessage[] },
): [call: ToolCall, resumed: boolean] {
  const same = callsIn(messages).filter((past) => past.toolCallId === toolCallId);
  const id = numbered(toolCallId, same.filter((past) => past.result).length);
  return [{ id, name, input }, same.some((past) => past.approved && !past.result)];
}
