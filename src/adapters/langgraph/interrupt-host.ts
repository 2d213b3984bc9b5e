import { interrupt, isGraphInterrupt } from "@langchain/langgraph";
import { asRelay } from "../../common/relay.ts";
import { HoldpointError, type Host, type Journal, type Prompt, type Reply } from "../../index.ts";

/** The value that holdpoint passes to `interrupt()`. */
export interface Pause {
  readonly type: "holdpoint";
  readonly prompts: readonly Prompt[];
}

/** What to resume with, alone or in a list: a reply, and the `ref` of the prompt that it answers. */
export type Resume = Reply & { readonly ref: string };

/**
 * The host for one run of a node. It answers prompts from the graph's resume values, and interrupts the graph for the
 * rest. LangGraph hands out resume values by position, so this takes them all at once and gives each only to the
 * request that it names.
 */
export class InterruptHost {
  readonly #live: Host | undefined;
  readonly #prompts = new Map<string, Prompt>();
  /** An inbox takes answers only from people who have signed in, so a resume value only wakes the node. */
  readonly #takesReplies: boolean;
  #replies: Map<unknown, Reply> | undefined;

  constructor(live: Host | undefined, journal?: Journal) {
    if (live !== undefined && typeof live !== "function") {
      throw new HoldpointError("invalid", "host: must be a function, such as terminalHost().", { path: ["host"] });
    }
    this.#live = live;
    this.#takesReplies = !journal?.inbox;
    if (!live) asRelay(this.host);
  }

  readonly host: Host = async (prompt, options) => {
    if (prompt.expects === "answer") {
      this.#prompts.set(prompt.ref, prompt);
      const replies = this.collect();
      const reply = replies.get(prompt.ref);
      if (reply && replies.delete(prompt.ref) && this.#takesReplies && !isSecret(prompt)) return reply;
    }
    return this.#live ? this.#live(prompt, options) : { defer: true };
  };

  /** The resume value that may be meant for this request, for one that is no longer put to the host. */
  readonly replyTo = (ref: string): Reply | undefined => {
    const replies: Map<unknown, unknown> = this.collect();
    if (this.#takesReplies && replies.has(ref)) return replies.get(ref) as Reply;
    // These answer nothing, but any besides a bare `true` may have been meant as a no.
    const isUnclear = replies.has(ref) || (replies.has(undefined) && replies.get(undefined) !== true);
    return isUnclear ? { defer: true } : undefined;
  };

  /** Takes every resume value of this task, so that none can reach an `interrupt()` that it was not meant for. */
  collect(): Map<unknown, Reply> {
    if (this.#replies) return this.#replies;
    this.#replies = new Map();
    try {
      for (;;) for (const reply of [interrupt(null)].flat()) this.#replies.set(Object(reply).ref, reply);
    } catch {
      // `interrupt` throws when no resume value is left. It also throws without a checkpointer, which `pause` reports
      // if it is needed.
      return this.#replies;
    }
  }

  /**
   * Runs the caller's code. Once the resume values have been taken, an `interrupt()` in that code could never be
   * resumed, so it becomes an error.
   */
  async around<Result>(task: () => Promise<Result>): Promise<Result> {
    try {
      return await task();
    } catch (cause) {
      if (!this.#replies || !isGraphInterrupt(cause)) throw cause;
      const message = "interrupt() cannot share a node with holdpoint's stops. Give it a node of its own.";
      throw new HoldpointError("invalid", message, { cause });
    }
  }

  /** Interrupts the graph. Called outside the caller's code, where no `catch` of theirs can swallow it. */
  pause(refs: readonly (string | undefined)[], signal: AbortSignal | undefined): never {
    signal?.throwIfAborted();
    const prompts = refs.flatMap((ref) => this.#prompts.get(ref as string) ?? []);
    const secret = prompts.find(isSecret);
    if (secret) {
      const message = `"${secret.id}" asks for a secret, and the checkpointer would store it. Pass a host to ask on.`;
      throw new HoldpointError("invalid", message, { id: secret.id });
    }
    for (;;) interrupt({ type: "holdpoint", prompts } satisfies Pause);
  }
}

function isSecret({ input }: Prompt): boolean {
  return input?.control === "text" && input.secret === true;
}
