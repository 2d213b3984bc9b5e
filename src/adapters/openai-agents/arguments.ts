import type { FunctionTool, Tool } from "@openai/agents";
import { checkedBy, type Editing, type Parse } from "../../guard/editing.ts";

let internals: Promise<typeof import("@openai/agents-core/utils/internal") | undefined> | undefined;

/**
 * Parses arguments as the SDK would for this tool. A tool keeps its schema to itself, and only the SDK's entry for other
 * runners reaches it. Undefined where a package manager does not let us load that.
 */
export async function parserOf(tool: Pick<FunctionTool, "invoke" | "needsApproval">): Promise<Parse | undefined> {
  internals ??= import("@openai/agents-core/utils/internal").catch(() => undefined);
  const prepare = (await internals)?.prepareFunctionToolInput;
  if (!prepare) return undefined;
  return (input) => {
    // A tool that `tool()` did not make has no parser.
    const result = prepare(tool as FunctionTool, JSON.stringify(input))?.result ?? { success: true, value: input };
    if (result.success) return result.value;
    throw result.error;
  };
}

export async function editingOf<Context>(tool: Tool<Context> | undefined): Promise<Editing> {
  // The SDK gives input guardrails the model's own arguments, so an edit would get past them.
  if (tool?.type !== "function" || tool.inputGuardrails?.length) return undefined;
  const parse = await parserOf(tool as FunctionTool);
  return parse && checkedBy(parse);
}
