import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { haltError } from "../../common/halt.ts";
import { KeyScope } from "../../common/key-scope.ts";
import {
  type Holdpoint,
  HoldpointError,
  type HoldpointOptions,
  type Journal,
  type Registry,
  run,
} from "../../index.ts";
import { InterruptHost } from "./interrupt-host.ts";
import { checkJournals, type Journals, taskJournal, threadOf } from "./task-journal.ts";

export interface NodeOptions<State, Update, R extends Registry | undefined, Data>
  extends Omit<HoldpointOptions<R, Data>, "journal" | "signal"> {
  readonly journal: Journals;
  /** Gives the node's update after a refused MUST, an expiry or a cancel. Without it, the node throws the error. */
  readonly onHalt?: ((error: HoldpointError, state: State) => Update | Promise<Update>) | undefined;
}

/** Makes a node whose stops interrupt the graph. On resume it runs from its top, and replays its answers and steps. */
export function holdNode<
  State,
  Update,
  Halted = never,
  const R extends Registry | undefined = undefined,
  Data = unknown,
>(
  node: (
    state: State,
    ctx: Holdpoint<R, keyof Data & string>,
    config: LangGraphRunnableConfig,
  ) => Update | Promise<Update>,
  options: NodeOptions<State, Halted, R, Data>,
): (state: State, config: LangGraphRunnableConfig) => Promise<Update | Halted> {
  checkJournals(options?.journal);
  return async (state, config) => {
    const { signal } = config ?? {};
    const journal = journalFor(options.journal, config);
    const interrupts = new InterruptHost(options.host, journal);
    const watched: Journal = {
      ...journal,
      async read(after, page) {
        const records = await journal.read(after, page);
        // An answer replayed from the journal never reaches the host, so its resume value must be taken here or it
        // would be left over.
        if (records.some((record) => record.type === "request" && record.occurrence)) interrupts.collect();
        return records;
      },
    };
    const held = { ...options, journal: watched, host: interrupts.host, signal };
    const result = await interrupts.around(() => run<Update, R, Data>((ctx) => node(state, ctx, config), held));
    if (result.status === "done") return result.value;
    if (result.status === "suspended") {
      return interrupts.pause(
        result.pending.map(({ ref }) => ref),
        signal,
      );
    }
    const error =
      result.status === "blocked" || result.status === "expired"
        ? haltError(result)
        : new HoldpointError("cancelled", "The person backed out.");
    if (!options.onHalt) throw error;
    return options.onHalt(error, state);
  };
}

function journalFor(journals: Journals, config: LangGraphRunnableConfig): Journal {
  // This name identifies one visit to the node. It stays the same across resumes, and changes when the graph returns to
  // the node.
  const task: unknown = config?.configurable?.checkpoint_ns;
  if (!task) throw new HoldpointError("invalid", "This node was called outside a graph. Pass it to addNode.");
  const [thread, journal] = threadOf(journals, config);
  return taskJournal(journal, new KeyScope("conversation", thread).keyFor(task));
}
