import type { ModelMessage, ToolResultPart } from "ai";
import { numbered, type ToolCall } from "../../guard/call.ts";
import { subjectOf } from "../../guard/repeats.ts";

/** A tool call in a history, and how far it has got. */
export interface PastCall {
  readonly toolCallId: string;
  readonly call: ToolCall;
  /** The index of the message that made it. */
  readonly at: number;
  /** The provider runs it, once it is sent an approval. */
  readonly providerExecuted?: boolean | undefined;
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
  for (const [at, { content }] of messages.entries()) {
    for (const part of typeof content === "string" ? [] : content) {
      if (part.type === "tool-call") {
        const { toolCallId, toolName: name, input, providerExecuted } = part;
        const id = numbered(toolCallId, finished.get(toolCallId) ?? 0);
        const past = { toolCallId, at, providerExecuted, call: { id, name, input, origin: null } };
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
  const unfinished = same.filter((past) => !past.result);
  const origin = unfinished.length > 0 ? null : originOf(messages);
  return [{ id, name, input, origin }, unfinished.some((past) => past.approved)];
}

/** A new call comes from the messages that the model has just read. Of a part that is not text, only its type counts. */
function originOf(messages: readonly ModelMessage[]): string {
  const said = messages.map(({ content }) =>
    typeof content === "string" ? content : content.map((part) => ("text" in part ? part.text : part.type)),
  );
  return subjectOf(JSON.stringify(said));
}
