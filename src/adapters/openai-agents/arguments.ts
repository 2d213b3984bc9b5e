import type { FunctionTool, RunContext } from "@openai/agents";
import { checkedBy, type Editing, type Parse } from "../../guard/editing.ts";
import { HoldpointError } from "../../index.ts";

let internals: Promise<typeof import("@openai/agents-core/utils/internal") | undefined> | undefined;

/**
 * Parses arguments as the SDK would for this tool. A tool keeps its schema to itself, and only the SDK's entry for other
 * runners reaches it. Undefined where a package manager does not let us load that.
 */
async function parserOf(tool: Pick<FunctionTool, "invoke" | "needsApproval">): Promise<Parse | undefined> {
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

export async function editingOf<Context>(tool: FunctionTool<Context>): Promise<Editing> {
  // The SDK gives input guardrails the model's own arguments, so an edit would get past them.
  if (tool.inputGuardrails?.length) return undefined;
  const parse = await parserOf(tool as FunctionTool);
  return parse && checkedBy(parse);
}

/** Asks a tool's own `needsApproval` with parsed arguments, as the SDK would have if the tool were not guarded. */
export async function ownApproval<Context>(
  tool: FunctionTool<Context>,
  context: RunContext,
  input: unknown,
  id: string,
): Promise<boolean> {
  const parse = await parserOf(tool as FunctionTool);
  if (!parse) {
    const message = `${tool.name}: its own needsApproval cannot be given parsed arguments. Install @openai/agents-core.`;
    throw new HoldpointError("invalid", message);
  }
  let parsed: unknown;
  try {
    parsed = parse(input);
  } catch {
    // The tool will refuse these arguments, and tell the model why.
    return false;
  }
  return tool.needsApproval(context, parsed as never, id);
}
