import { type FunctionTool, type RunState, type Tool, tool } from "@openai/agents";
import { ASK_TOOL } from "../../guard/ask-tool.ts";
import type { ToolCall } from "../../guard/call.ts";
import { tellingEdit } from "../../guard/editing.ts";
import { haltOf, promptOf, QUIETLY, Toolbox, type ToolsOptions, type WaitingPrompt } from "../../guard/toolbox.ts";
import { editingOf } from "./arguments.ts";
import { withEdit } from "./output.ts";

type Pausable = Pick<RunState<unknown, never>, "getInterruptions" | "approve" | "reject">;

export interface Guarded<Context> {
  /** For an `Agent`. */
  readonly tools: Tool<Context>[];
  /** Puts the person's decisions into a paused state, and gives the prompts that are still waiting. It asks nobody. */
  resume(state: Pausable): Promise<{ readonly waiting: WaitingPrompt[] }>;
}

/** Puts tools behind a policy. A call that the host does not settle pauses the run as an interruption. */
export function guardTools<Context = unknown>(
  given: readonly Tool<Context>[],
  options: ToolsOptions,
): Guarded<Context> {
  const toolbox = new Toolbox(
    options,
    given.map(({ name }) => name),
    (call) => editingOf(given.find(({ name }) => name === call.name)),
  );
  const { name, description, schema: parameters } = ASK_TOOL;
  // `execute` is never called, since the toolbox supplies the answer.
  const ask = options.ask ? [tool({ name, description, parameters, strict: false, execute: () => {} })] : [];
  const tools = [...given, ...(ask as Tool<Context>[])].map((each) =>
    toolbox.covers(each.name) ? guarded(toolbox, each) : each,
  );
  return { tools, resume: (state) => resume(toolbox, tools, state) };
}

function guarded<Context>(toolbox: Toolbox, given: Tool<Context>): Tool<Context> {
  const { name } = given;
  if (given.type !== "function") return toolbox.unguarded(name, given, `it is a ${given.type} tool, not a function`);
  // An agent's run may pause and be invoked again, which cannot be told from a call that is made twice.
  if ("on" in given) return toolbox.unguarded(name, given, "it is an agent, so guard its own tools");
  const inner = given as FunctionTool<Context>;
  const outer: FunctionTool<Context> = {
    ...inner,
    async needsApproval(context, input, id = "") {
      const { status } = await toolbox.decide({ id, name, input });
      return status === "free" ? inner.needsApproval(context, input, id) : status === "waiting";
    },
    // The SDK calls this after any approval in the run's state, including `alwaysApprove`, so it checks the journal
    // itself.
    async invoke(context, json, details) {
      const call = { id: details?.toolCall?.callId ?? "", name, input: JSON.parse(json) };
      const work = (input: unknown, edited?: string): Promise<unknown> => {
        if (!edited) return inner.invoke(context, json, details);
        const changed = JSON.stringify(input);
        const toolCall = details?.toolCall && { ...details.toolCall, arguments: changed };
        return tellingEdit(edited, () => inner.invoke(context, changed, { ...details, toolCall }));
      };
      const attempt = await toolbox.run(call, work, { signal: details?.signal });
      if ("value" in attempt) {
        const { value, edited } = attempt;
        return edited ? withEdit(value, edited, inner.outputSchema !== undefined) : value;
      }
      // With an output schema, only the tool's own error function can say what a failure looks like.
      return inner.errorFunction ? inner.errorFunction(context, haltOf(attempt), details) : attempt.message;
    },
  };
  return outer;
}

async function resume<Context>(
  toolbox: Toolbox,
  tools: readonly Tool<Context>[],
  state: Pausable,
): Promise<{ waiting: WaitingPrompt[] }> {
  const waiting: WaitingPrompt[] = [];
  for (const item of state.getInterruptions()) {
    const { rawItem, agent } = item;
    if (rawItem.type !== "function_call" || !toolbox.covers(rawItem.name)) continue;
    // Another agent in the run may have a tool of the same name.
    if (!tools.some((each) => each.name === rawItem.name && agent.tools.includes(each))) continue;
    const call = callOf(rawItem);
    // The SDK also pauses for arguments that are not JSON. Approving them is safe: it reports the error to the model
    // and runs nothing.
    const verdict = call ? await toolbox.decide(call, QUIETLY) : ({ status: "approved" } as const);
    if (verdict.status === "waiting") waiting.push(promptOf(verdict, rawItem.callId));
    else if (verdict.status === "refused") state.reject(item, { message: verdict.message });
    else if (verdict.status !== "free") state.approve(item);
  }
  return { waiting };
}

function callOf(item: { callId: string; name: string; arguments: string }): ToolCall | undefined {
  try {
    return { id: item.callId, name: item.name, input: JSON.parse(item.arguments) };
  } catch {
    return undefined;
  }
}
