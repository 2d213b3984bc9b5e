// When the SDK must pause for a call. It asks the tool's `needsApproval`, or in version 7 the run's `toolApproval`.
import type { ModelMessage, Tool } from "ai";
import type { Toolbox } from "../../guard/toolbox.ts";
import { currentCall } from "./history.ts";
import type { Asides } from "./output.ts";

type Where = Parameters<typeof currentCall>[2];

/** What version 7 gives a `toolApproval` function, as far as we read it. */
export interface ApprovalOptions {
  readonly toolCall: {
    readonly toolName: string;
    readonly toolCallId: string;
    readonly input: unknown;
    readonly providerExecuted?: boolean | undefined;
  };
  readonly messages: readonly ModelMessage[];
}

export class Approvals {
  readonly asides: Asides = new WeakMap();
  /** The application has a `toolApproval` function, which may want to approve any call itself. */
  hasOwn = false;
  readonly #toolbox: Toolbox;
  /** An approval is not given the run's signal. The hook just before it is, with the same array of messages. */
  readonly #signals = new WeakMap<readonly ModelMessage[], AbortSignal | undefined>();

  constructor(toolbox: Toolbox) {
    this.#toolbox = toolbox;
  }

  /** The members that make a guarded tool pause. */
  forGuarded(name: string, tool: Tool): Pick<Tool, "onInputAvailable" | "needsApproval"> {
    return {
      onInputAvailable: (options) => {
        this.#signals.set(options.messages, options.abortSignal);
        this.asides.set(Object(options.input), { unconsulted: true });
        return tool.onInputAvailable?.(options);
      },
      needsApproval: async (input, options) =>
        (await this.#pauses(name, input, options)) ?? ownNeed(tool, input, options),
    };
  }

  /**
   * A tool that the policy does not cover. Its rule may have been removed while a call waited, and version 6 denies a
   * resumed call that no longer needs approval. The copy has no new enumerable member, so it still equals the tool.
   */
  free(name: string, tool: Tool): Tool {
    const needsApproval: Tool["needsApproval"] = async (input, options) => {
      const [call, resumed] = currentCall(name, input, options);
      const released = resumed ? await this.#toolbox.release(call) : undefined;
      return released?.status === "free" || ownNeed(tool, input, options);
    };
    return Object.defineProperty({ ...tool }, "needsApproval", { value: needsApproval, writable: true });
  }

  /** Wraps a `toolApproval` function. Its denial stands, and nothing else that it gives lets a held call by. */
  around<Options extends ApprovalOptions, Status>(
    own: (options: Options) => Status,
  ): (options: Options) => Promise<Awaited<Status> | "user-approval"> {
    this.hasOwn = true;
    return async (options): Promise<Awaited<Status> | "user-approval"> => {
      const status = await own(options);
      const { toolName, toolCallId, input, providerExecuted } = options.toolCall;
      // A provider's own call cannot be stopped once it has been made, unless the provider itself asks.
      if ((Object(status).type ?? status) === "denied" || providerExecuted || !this.#toolbox.covers(toolName))
        return status;
      const pauses = await this.#pauses(toolName, input, { toolCallId, messages: options.messages });
      return pauses ? "user-approval" : status;
    };
  }

  /** Undefined if the policy lets this call by. */
  async #pauses(name: string, input: unknown, where: Where): Promise<boolean | undefined> {
    this.asides.delete(Object(input));
    const [call, resumed] = currentCall(name, input, where);
    // The SDK denies a resumed call that no longer needs approval. `execute` consults the journal in any case.
    if (resumed) return true;
    const { status } = await this.#toolbox.decide(call, { signal: this.#signals.get(where.messages) });
    return status === "free" ? undefined : status === "waiting";
  }
}

function ownNeed(tool: Tool, input: unknown, options: Where): boolean | PromiseLike<boolean> {
  return typeof tool.needsApproval === "function"
    ? tool.needsApproval(input, options as never)
    : Boolean(tool.needsApproval);
}
