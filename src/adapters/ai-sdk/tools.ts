import { asSchema, jsonSchema, type ModelMessage, type Tool, type ToolSet } from "ai";
import { ASK_TOOL } from "../../guard/ask-tool.ts";
import type { ToolCall } from "../../guard/call.ts";
import { type Editing, reparsedBy } from "../../guard/editing.ts";
import { type PersonsAnswer, Toolbox, type ToolsOptions } from "../../guard/toolbox.ts";
import { guardedExecute } from "./execute.ts";
import { currentCall } from "./history.ts";
import { type Asides, guardedOutput } from "./output.ts";
import { type Resumed, resume } from "./resume.ts";

export interface Guarded<Tools> {
  /** For `generateText`, `streamText` or an agent. */
  readonly tools: Tools;
  /** Gives the history with the person's decisions in it, or the prompts that are still waiting. It asks nobody. */
  resume(messages: readonly ModelMessage[]): Promise<Resumed>;
}

type WithAsk<Tools, Ask> = Ask extends true ? Tools & { askPerson: Tool<unknown, PersonsAnswer> } : Tools;

/** Puts tools behind a policy. A call that the host does not settle pauses the run as an approval request. */
export function guardTools<Tools extends ToolSet, Ask extends boolean = false>(
  tools: Tools,
  options: ToolsOptions & { readonly ask?: Ask | undefined },
): Guarded<WithAsk<Tools, Ask>> {
  const toolbox = new Toolbox(options, Object.keys(tools), (call) => editingOf(tools[call.name] as Tool, call));
  const { name, description, schema } = ASK_TOOL;
  const ask = options.ask && { [name]: { description, inputSchema: jsonSchema(schema), strict: false } };
  const entries = Object.entries<Tool>({ ...(tools as Record<string, Tool>), ...ask }).map(([name, tool]) => [
    name,
    toolbox.covers(name) ? guarded(toolbox, name, tool) : tool,
  ]);
  return { tools: Object.fromEntries(entries), resume: (messages) => resume(toolbox, messages) };
}

/** A JSON Schema has no `validate` unless its author gave one, and the SDK then checks nothing either. */
function editingOf(tool: Tool | undefined, call: ToolCall): Editing | Promise<Editing> {
  const { validate } = asSchema(tool?.inputSchema);
  if (!validate) return true;
  return reparsedBy(async (input) => {
    const result = await validate(input);
    if (result.success) return result.value;
    throw result.error.cause ?? result.error;
  }, call);
}

function guarded(toolbox: Toolbox, name: string, tool: Tool): Tool {
  if (!tool.execute && !toolbox.isAsk(name))
    return toolbox.unguarded(name, tool, "it has no execute, so it runs elsewhere");
  // `needsApproval` is not given the run's signal. The hook just before it is, with the same array of messages.
  const signals = new WeakMap<readonly ModelMessage[], AbortSignal | undefined>();
  const asides: Asides = new WeakMap();
  return {
    ...tool,
    onInputAvailable(options) {
      signals.set(options.messages, options.abortSignal);
      return tool.onInputAvailable?.(options);
    },
    async needsApproval(input, options) {
      const [call, resumed] = currentCall(name, input, options);
      // The SDK denies a resumed call that no longer needs approval. `execute` consults the journal in any case.
      if (resumed) return true;
      const { status } = await toolbox.decide(call, { signal: signals.get(options.messages) });
      if (status !== "free") return status === "waiting";
      return typeof tool.needsApproval === "function"
        ? tool.needsApproval(input, options)
        : Boolean(tool.needsApproval);
    },
    execute: guardedExecute(toolbox, name, tool, asides),
    toModelOutput: guardedOutput(tool, asides),
  };
}
