import { asSchema, jsonSchema, type ModelMessage, type Tool, type ToolSet } from "ai";
import { ASK_TOOL } from "../../guard/ask-tool.ts";
import type { ToolCall } from "../../guard/call.ts";
import { type Editing, reparsedBy } from "../../guard/editing.ts";
import { type PersonsAnswer, Toolbox, type ToolsOptions } from "../../guard/toolbox.ts";
import { type ApprovalOptions, Approvals } from "./approvals.ts";
import { guardedExecute } from "./execute.ts";
import { guardedOutput } from "./output.ts";
import { type Resumed, resume } from "./resume.ts";

export interface Guarded<Tools> {
  /** For `generateText`, `streamText` or an agent. */
  readonly tools: Tools;
  /** Gives the history with the person's decisions in it, or the prompts that are still waiting. It asks nobody. */
  resume(messages: readonly ModelMessage[]): Promise<Resumed>;
  /** Wraps a function for version 7's `toolApproval`, which would otherwise keep a held call from pausing the run. */
  toolApproval<Options extends ApprovalOptions, const Status>(
    own: (options: Options) => Status,
  ): (options: Options) => Promise<Awaited<Status> | "user-approval">;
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
  const approvals = new Approvals(toolbox);
  const entries = Object.entries<Tool>({ ...(tools as Record<string, Tool>), ...ask }).map(([name, tool]) => [
    name,
    guarded(toolbox, approvals, name, tool),
  ]);
  return {
    tools: Object.fromEntries(entries),
    resume: (messages) => resume(toolbox, messages, (name) => approvals.hasOwn || Boolean(tools[name]?.needsApproval)),
    toolApproval: (own) => approvals.around(own),
  };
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

function guarded(toolbox: Toolbox, approvals: Approvals, name: string, tool: Tool): Tool {
  if (!toolbox.covers(name)) return tool.execute ? approvals.free(name, tool) : tool;
  if (!tool.execute && !toolbox.isAsk(name))
    return toolbox.unguarded(name, tool, "it has no execute, so it runs elsewhere");
  const { asides } = approvals;
  return {
    ...tool,
    ...approvals.forGuarded(name, tool),
    execute: guardedExecute(toolbox, name, tool, asides),
    toModelOutput: guardedOutput(tool, asides, toolbox.unrecorded(name)),
  } as Tool;
}
