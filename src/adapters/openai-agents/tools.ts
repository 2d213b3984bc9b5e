import { type FunctionTool, type RunState, type Tool, tool } from "@openai/agents";
import { getFunctionToolDisplayName, getToolCallDisplayName } from "@openai/agents/utils";
import { ASK_TOOL } from "../../guard/ask-tool.ts";
import type { ToolCall } from "../../guard/call.ts";
import { tellingEdit } from "../../guard/editing.ts";
import { haltOf, promptOf, QUIETLY, Toolbox, type ToolsOptions, type WaitingPrompt } from "../../guard/toolbox.ts";
import { editingOf, ownApproval } from "./arguments.ts";
import { withEdit } from "./output.ts";

type Pausable = Pick<RunState<unknown, never>, "getInterruptions" | "approve" | "reject">;

/** Each function tool as it was given, by the `invoke` that it has now. A copy in a namespace has the same one. */
type Originals<Context> = Map<unknown, FunctionTool<Context>>;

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
  const toolbox = new Toolbox(options, [...new Set(given.flatMap((each) => [namesOf(each).name, each.name]))]);
  const { name, description, schema: parameters } = ASK_TOOL;
  // `execute` is never called, since the toolbox supplies the answer.
  const ask = options.ask ? [tool({ name, description, parameters, strict: false, execute: () => {} })] : [];
  const originals: Originals<Context> = new Map();
  const tools = [...given, ...(ask as Tool<Context>[])].map((each) => {
    const outer = toolbox.covers(toolbox.ruleName(namesOf(each))) ? guarded(toolbox, each) : each;
    if (outer.type === "function") originals.set(outer.invoke, each as FunctionTool<Context>);
    return outer;
  });
  return { tools, resume: (state) => resume(toolbox, originals, state) };
}

/** A tool's name with its namespace, if it has one. `askPerson` is the same tool in any. */
function namesOf(tool: { readonly name: string }): Pick<ToolCall, "name" | "bareName"> {
  const name = tool.name === ASK_TOOL.name ? tool.name : (getFunctionToolDisplayName(tool) ?? tool.name);
  return name === tool.name ? { name } : { name, bareName: tool.name };
}

function guarded<Context>(toolbox: Toolbox, given: Tool<Context>): Tool<Context> {
  const rule = toolbox.ruleName(namesOf(given));
  if (given.type !== "function") return toolbox.unguarded(rule, given, `it is a ${given.type} tool, not a function`);
  // An agent's run may pause and be invoked again, which cannot be told from a call that is made twice.
  if ("on" in given) return toolbox.unguarded(rule, given, "it is an agent, so guard its own tools");
  const inner = given as FunctionTool<Context>;
  // `this` is the tool as the agent has it, which may be a copy that was put in a namespace since.
  const outer: FunctionTool<Context> = {
    ...inner,
    async needsApproval(context, input, id = "") {
      const call = { id, ...namesOf(this ?? inner), input };
      const { status } = await toolbox.decide(call, { editing: await editingOf(inner) });
      return status === "free" ? ownApproval(inner, context, input, id) : status === "waiting";
    },
    // The SDK calls this after any approval in the run's state, including `alwaysApprove`, so it checks the journal
    // itself.
    async invoke(context, json, details) {
      const call = { id: details?.toolCall?.callId ?? "", ...namesOf(this ?? inner), input: JSON.parse(json) };
      const work = (input: unknown, edited?: string): Promise<unknown> => {
        if (!edited) return inner.invoke(context, json, details);
        const changed = JSON.stringify(input);
        const toolCall = details?.toolCall && { ...details.toolCall, arguments: changed };
        return tellingEdit(edited, () => inner.invoke(context, changed, { ...details, toolCall }));
      };
      const attempt = await toolbox.run(call, work, { signal: details?.signal, editing: await editingOf(inner) });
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
  originals: Originals<Context>,
  state: Pausable,
): Promise<{ waiting: WaitingPrompt[] }> {
  const waiting: WaitingPrompt[] = [];
  for (const item of state.getInterruptions()) {
    const { rawItem, agent } = item;
    if (rawItem.type !== "function_call") continue;
    const name = getToolCallDisplayName(rawItem);
    const used = agent.tools.find((each) => getFunctionToolDisplayName(each) === name);
    // Another agent in the run may have a tool of the same name.
    const inner = used?.type === "function" && originals.get(used.invoke);
    if (!inner) continue;
    const call = callOf(rawItem, used);
    if (!call) {
      // The SDK also pauses for arguments that are not JSON. Approving them is safe: it reports the error to the model
      // and runs nothing.
      if (used.invoke !== inner.invoke) state.approve(item);
      continue;
    }
    let verdict = await toolbox.decide(call, { ...QUIETLY, editing: await editingOf(inner) });
    // Left undecided, a call that the policy now lets by is put to the tool's own `needsApproval` by the next run.
    if (verdict.status === "free") verdict = (await toolbox.release(call)) ?? verdict;
    if (verdict.status === "waiting") waiting.push(promptOf(verdict, rawItem.callId));
    else if (verdict.status === "refused") state.reject(item, { message: verdict.message });
    else if (verdict.status !== "free") state.approve(item);
  }
  return { waiting };
}

function callOf(item: { callId: string; arguments: string }, used: { name: string }): ToolCall | undefined {
  try {
    return { id: item.callId, ...namesOf(used), input: JSON.parse(item.arguments) };
  } catch {
    return undefined;
  }
}
