import { HoldpointError } from "../common/error.ts";
import type { Host, Prompt } from "../stops/spec/prompt.ts";
import { ASK_TOOL } from "./ask-tool.ts";
import type { CallOptions, Refused, ReplyTo, Waiting } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import type { Editing } from "./editing.ts";
import { type Attempt, Guard, type GuardOptions, type Verdict, type Work } from "./guard.ts";
import { askPerson, wasAsked } from "./model-question.ts";
import { placed, wasPlaced } from "./origins.ts";
import { release } from "./released.ts";

export interface ToolsOptions extends GuardOptions {
  /** Adds the tool `askPerson`, with which the model puts a question or a breakpoint to the person. */
  readonly ask?: boolean | undefined;
}

/** What `askPerson` gives the model. */
export interface PersonsAnswer {
  readonly answer: unknown;
  readonly note?: string;
}

/** A prompt that nobody has answered, and the tool call that it holds. */
export type WaitingPrompt = Prompt & { readonly callId: string };

/** For looking at the journal without troubling the person. */
export const QUIETLY: CallOptions = { host: (async () => ({ defer: true })) satisfies Host };

/** How an edit of this call is checked. Undefined if the framework could not run one. */
type EditingOf = (call: ToolCall) => Editing | Promise<Editing>;

/** One agent's tools: those behind the guard, and the one that asks. Both pause and resume in the same way. */
export class Toolbox {
  readonly #guard: Guard;
  readonly #asks: boolean;
  readonly #editingOf: EditingOf | undefined;

  constructor(options: ToolsOptions, names: readonly string[], editingOf?: EditingOf) {
    this.#editingOf = editingOf;
    this.#guard = new Guard(options, names);
    this.#asks = Boolean(options.ask);
    if (!options.host && !options.journal) {
      throw new HoldpointError("invalid", "Nobody could answer. Pass a host to ask now, or a journal to answer later.");
    }
    if (this.#asks && names.includes(ASK_TOOL.name)) {
      throw new HoldpointError("invalid", `ask: adds a tool named ${ASK_TOOL.name}, and you have one. Rename yours.`);
    }
  }

  isAsk(name: string): boolean {
    return this.#asks && name === ASK_TOOL.name;
  }

  covers(name: string): boolean {
    return this.isAsk(name) || this.#guard.covers(name);
  }

  ruleName(tool: Pick<ToolCall, "name" | "bareName">): string {
    return this.#guard.ruleName(tool);
  }

  /** For a paused call that the policy lets by: whether it may go on. Undefined if the pause is not ours. */
  release(call: ToolCall, replyTo?: ReplyTo): ReturnType<typeof release> {
    return release(this.#guard.asker, call, replyTo);
  }

  /** For a framework that does not say which calls were paused: whether this one has been held. */
  wasHeld(call: ToolCall): Promise<boolean> {
    return wasPlaced(this.#guard.asker, call);
  }

  /** For a paused call that cannot go on under the new policy. */
  policyChanged(name: string): Refused {
    return { status: "refused", message: this.#guard.asker.words.policyChanged(name) };
  }

  /** For a tool whose running is out of our hands. Gives it back as it is, unless the policy would hold it. */
  unguarded<Tool>(name: string, tool: Tool, why: string): Tool {
    if (this.#guard.leavesFree(name)) return tool;
    const message = `policy: cannot hold ${name}: ${why}. To let it run unasked, set \`${name}: false\`.`;
    throw new HoldpointError("invalid", message, { path: ["policy", name] });
  }

  /** For the model, in place of a result that was not kept. */
  unrecorded(name: string): string {
    return this.#guard.asker.words.unrecorded(name);
  }

  /** Whether the framework must pause. A faulty question or an outsize call does not: `run` tells the model. */
  async decide(call: ToolCall, options?: CallOptions): Promise<Verdict> {
    if (!this.isAsk(call.name))
      return this.#guard.decide(call, await this.#editable(call, options)).catch((error) => faultOf(error, ["limit"]));
    const attempt = await this.#ask(call, options);
    return "value" in attempt ? { status: "approved" } : attempt;
  }

  async run(call: ToolCall, work: Work<unknown>, options?: CallOptions): Promise<Attempt<unknown>> {
    if (this.isAsk(call.name)) return this.#ask(call, options);
    let started = false;
    const watched: Work<unknown> = (input, edited) => {
      started = true;
      return work(input, edited);
    };
    return this.#guard.run(call, watched, await this.#editable(call, options)).catch((error) => {
      if (started) throw error;
      return faultOf(error, ["limit"]);
    });
  }

  async #editable(call: ToolCall, options?: CallOptions): Promise<CallOptions> {
    return { editing: await this.#editingOf?.(call), ...options };
  }

  /** What the model must be told of a past call, if it ran with a person's edit. */
  pastEdit(call: ToolCall): Promise<string | undefined> {
    return this.#guard.pastEdit(call);
  }

  /** What the journal has as the answer to a past question, whatever a history claims. */
  recall(call: ToolCall): Promise<Attempt<PersonsAnswer>> {
    const { asker } = this.#guard;
    return orFault(async () =>
      (await wasAsked(asker, await placed(asker, call)))
        ? this.#ask(call, QUIETLY)
        : { status: "waiting", message: asker.words.unanswered },
    );
  }

  #ask(call: ToolCall, options?: CallOptions): Promise<Attempt<PersonsAnswer>> {
    const { asker } = this.#guard;
    return orFault(async () => {
      const result = await askPerson(asker, await placed(asker, call), options);
      if (result.status !== "answered") return result;
      return { status: "ran", value: { answer: result.value, ...(result.note && { note: result.note }) } };
    });
  }
}

/** The call did not go ahead, as an error whose message is for the model. */
export function haltOf(halt: Refused | Waiting): HoldpointError {
  return halt.status === "refused"
    ? new HoldpointError(halt.expired ? "expired" : "blocked", halt.message, { by: halt.by, note: halt.note })
    : new HoldpointError("suspended", halt.message, { ref: halt.ref });
}

export function promptOf(waiting: Waiting, callId: string): WaitingPrompt {
  if (!waiting.prompt) throw haltOf(waiting);
  return { ...waiting.prompt, callId };
}

async function orFault<Result>(task: () => Promise<Result>): Promise<Result | Refused> {
  try {
    return await task();
  } catch (error) {
    return faultOf(error, ["invalid", "limit"]);
  }
}

/** What the model got wrong is for the model to mend, and must not end its run. */
function faultOf(error: unknown, codes: readonly HoldpointError["code"][]): Refused {
  if (!(error instanceof HoldpointError) || !codes.includes(error.code)) throw error;
  return { status: "refused", message: error.message };
}
