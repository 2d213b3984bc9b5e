import { AIMessage, type BaseMessage, type ToolCall as ModelCall, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import type { Command, LangGraphRunnableConfig } from "@langchain/langgraph";
import { ToolNode, type ToolNodeOptions } from "@langchain/langgraph/prebuilt";
import { ASK_TOOL } from "../../guard/ask-tool.ts";
import type { Refused } from "../../guard/asker.ts";
import { numbered, type ToolCall } from "../../guard/call.ts";
import type { Attempt } from "../../guard/guard.ts";
import { Toolbox, type ToolsOptions } from "../../guard/toolbox.ts";
import { editingOf, tellEdit } from "./edits.ts";
import { InterruptHost } from "./interrupt-host.ts";
import { checkJournals, type Journals, threadOf } from "./task-journal.ts";

type Tools = ConstructorParameters<typeof ToolNode>[0];
type Output = ToolMessage | Command;
type Handler = (call: ToolCall, made: ModelCall, perform: (input: unknown) => Promise<Output>) => Promise<Output>;

/** One pass over the calls of a visit to the node. */
interface Pass {
  readonly handler: Handler;
  readonly visit: string;
}

export interface GuardedToolsOptions
  extends ToolNodeOptions,
    Omit<ToolsOptions, "journal" | "conversation" | "signal"> {
  readonly journal: Journals;
}

/** A `ToolNode` whose tools are behind a policy. Bind the model to its `tools`. */
export function guardTools(tools: Tools, options: GuardedToolsOptions): ToolNode {
  return new GuardedToolNode(tools, options);
}

class GuardedToolNode extends ToolNode {
  readonly #options: GuardedToolsOptions;
  readonly #names: readonly string[];
  readonly #handlers = new WeakMap<object, Pass>();

  constructor(tools: Tools, options: GuardedToolsOptions) {
    checkJournals(options?.journal);
    const { name, description, schema } = ASK_TOOL;
    // This tool's function is never called, since the toolbox supplies the answer.
    super(options.ask ? [...tools, tool(() => {}, { name, description, schema })] : tools, options);
    this.#options = options;
    this.#names = tools.map((each) => each.name);
    // Constructed only to validate the policy, so that a mistake is reported when the graph is built.
    new Toolbox({ ...options, journal: undefined, host: new InterruptHost(options.host).host }, this.#names);
  }

  /**
   * Decides every call before running any. A resume runs the node again, so a tool that is not held would otherwise run
   * twice.
   */
  protected override async run(input: unknown, config: LangGraphRunnableConfig): Promise<unknown> {
    const [conversation, journal] = threadOf(this.#options.journal, config);
    const interrupts = new InterruptHost(this.#options.host, journal);
    const { replyTo } = interrupts;
    const { signal } = config;
    const toolbox = new Toolbox(
      { ...this.#options, conversation, journal, host: interrupts.host, signal },
      this.#names,
      (call) => editingOf(this.tools.find(({ name }) => name === call.name)),
    );
    // This name stays the same while one visit to the node is resumed or retried.
    const visit: string = config.configurable?.checkpoint_ns ?? crypto.randomUUID();
    const waiting: (string | undefined)[] = [];
    const refusals = new Map<ModelCall, Refused>();

    await this.#each(input, config, visit, async (call, made) => {
      const verdict = this.#knows(call) ? await toolbox.decide(call, { replyTo }) : undefined;
      // The policy may have been relaxed during a pause, and what the person said then still counts.
      const isFreed = verdict?.status === "free" && (await toolbox.wasHeld(call));
      if (isFreed || (verdict && verdict.status !== "free")) interrupts.collect();
      const settled = isFreed ? await toolbox.release(call, replyTo) : verdict;
      if (settled?.status === "refused") refusals.set(made, settled);
      if (verdict?.status === "waiting") waiting.push(verdict.ref);
      return messageFor(made, { content: "" });
    });
    if (waiting.length > 0) interrupts.pause(waiting, signal);

    const result = await interrupts.around(() =>
      this.#each(input, config, visit, async (call, made, perform) => {
        if (!this.#knows(call)) return perform(call.input);
        const refusal = refusals.get(made);
        if (refusal) return messageFor(made, fieldsOf(refusal, toolbox, call));
        let live: Output | undefined;
        const attempt = await toolbox.run(call, async (input) => {
          live = await perform(input);
          return ToolMessage.isInstance(live)
            ? { content: live.content, artifact: live.artifact, status: live.status }
            : undefined;
        });
        // An earlier attempt may have run the tool, and a person must say whether to run it again.
        if (attempt.status === "waiting") waiting.push(attempt.ref);
        const output = live ?? messageFor(made, fieldsOf(attempt, toolbox, call));
        if ("value" in attempt && attempt.edited) tellEdit(output, made.id, attempt.edited);
        return output;
      }),
    );
    return waiting.length > 0 ? interrupts.pause(waiting, signal) : result;
  }

  protected override runTool(made: ModelCall, config: LangGraphRunnableConfig, state: unknown): Promise<Output> {
    const messages: BaseMessage[] = Array.isArray(state) ? state : (Object(state).messages ?? []);
    const earlier = messages.filter((each) => ToolMessage.isInstance(each) && each.tool_call_id === made.id);
    // Runs with no thread share one name in the journal's keys. They are not one conversation, and must share no grant.
    const conversation = String(config.configurable?.thread_id ?? "");
    const { handler, visit } = this.#handlers.get(config) as Pass;
    // A thread keeps a message's id through `updateState`, which starts another visit.
    const origin = (conversation && messages.findLast((each) => AIMessage.isInstance(each))?.id) || visit;
    const call = {
      id: numbered(made.id ?? "", earlier.length),
      name: made.name,
      input: made.args,
      conversation,
      origin,
    };
    const perform = (args: unknown): Promise<Output> => super.runTool({ ...made, args } as ModelCall, config, state);
    return handler(call, made, perform);
  }

  /** Leaves it to `ToolNode` to find the calls in its input, and to gather their outputs. */
  #each(input: unknown, config: LangGraphRunnableConfig, visit: string, handler: Handler): Promise<unknown> {
    const own = { ...config };
    this.#handlers.set(own, { handler, visit });
    return super.run(input, own);
  }

  /** Whether the tool exists. Nobody is asked about one that the model made up. */
  #knows({ name }: ToolCall): boolean {
    return this.tools.some((each) => each.name === name);
  }
}

type Fields = Pick<ToolMessage, "content" | "artifact" | "status">;

function fieldsOf(attempt: Attempt<unknown>, toolbox: Toolbox, { name }: ToolCall): Fields {
  if (!("value" in attempt)) return { content: attempt.message, status: "error" };
  const { value } = attempt;
  if (toolbox.isAsk(name)) return { content: JSON.stringify(value), status: "success" };
  return typeof value === "object" && value !== null ? (value as Fields) : { content: toolbox.unrecorded(name) };
}

function messageFor({ id = "", name }: ModelCall, fields: Fields): ToolMessage {
  return new ToolMessage({ ...fields, name, tool_call_id: id });
}
