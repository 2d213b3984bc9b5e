import { HoldpointError } from "../common/error.ts";
import { KeyScope } from "../common/key-scope.ts";
import type { Person } from "../common/person.ts";
import { Queue } from "../common/queue.ts";
import { type Holdpoint, holdpointFor } from "../engine/holdpoint.ts";
import type { HoldpointOptions } from "../engine/options.ts";
import { Session } from "../engine/session.ts";
import type { Editing } from "../inbox/refusals.ts";
import type { Journal } from "../journal/journal.ts";
import type { Clock } from "../journal/ledger.ts";
import { memoryJournal } from "../journal/stores/memory.ts";
import { toolWording } from "../locales/tools.ts";
import type { Registry } from "../stops/checkpoints/registry.ts";
import type { Host, Prompt, Reply } from "../stops/spec/prompt.ts";
import type { ToolCall } from "./call.ts";

export type Words = (typeof toolWording)["en"];

export interface AskerOptions extends HoldpointOptions<Registry | undefined> {
  /** Tells conversations apart where they share a journal, since some providers use the same call ids in each. */
  readonly conversation?: string | undefined;
}

/** The reply to a request that came with the framework's own resume, and so is not yet in the journal. */
export type ReplyTo = (ref: string) => Reply | undefined;

export interface CallOptions {
  /** For this call, in place of the usual host. */
  readonly host?: Host | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Given where the framework can run edited arguments: the tool's Standard Schema, or `true` if it has none. */
  readonly editing?: Editing;
  /** For requests that were raised under an earlier rule, and so are no longer put to the host. */
  readonly replyTo?: ReplyTo | undefined;
  /** For `decide`: if the call was started and did not finish, also ask whether to run it again. */
  readonly askRerun?: true;
}

/** The person said no, or backed out. `message` is for the model, and has their note. */
export interface Refused extends Person {
  readonly status: "refused";
  readonly message: string;
  /** Nobody refused it: its deadline passed. */
  readonly expired?: true;
  /** What was refused is a second attempt. The first may have done its work. */
  readonly rerun?: true;
}

/** Nobody has answered. The request is pending under `ref`. */
export interface Waiting {
  readonly status: "waiting";
  readonly message: string;
  readonly ref?: string | undefined;
  /** Absent if the signal aborted before anything was asked. */
  readonly prompt?: Prompt | undefined;
}

/** What the model is told when a call does not go ahead. */
export interface Messages {
  readonly refused: string;
  readonly waiting: string;
}

/** Asks a person about a model's tool calls. Calls take turns at the host, and each keeps it until it is settled. */
export class Asker {
  readonly journal: Journal;
  readonly words: Words;
  readonly #options: AskerOptions;
  readonly #prompts = new Queue();

  constructor(options: AskerOptions) {
    this.journal = options.journal ?? memoryJournal();
    this.#options = { ...options, journal: this.journal };
    // Wrong options are refused here, and not inside a tool, where a framework would swallow the error.
    new Session(this.#options);
    this.words = toolWording[options.locale ?? "en"];
  }

  get now(): Clock {
    return this.#options.now ?? Date.now;
  }

  get types(): AskerOptions["types"] {
    return this.#options.types;
  }

  keyOf({ id, name }: ToolCall): string {
    if (typeof id !== "string" || id.trim() === "") {
      throw new HoldpointError(
        "invalid",
        `The call to ${name} has no id to tie an answer to. Pass the tool call's id.`,
      );
    }
    const { conversation } = this.#options;
    return conversation === undefined ? id : new KeyScope("conversation", conversation).keyFor(id);
  }

  refusal(message: string, { by, note }: Person): Refused {
    return { status: "refused", message: note ? `${message} ${this.words.note(note)}` : message, by, note };
  }

  /** A `ctx` for a tool's own handler, whose halts it deals with itself. */
  ctxFor({ host, signal }: CallOptions): Holdpoint {
    return holdpointFor(new Session({ ...this.#options, host }, { toolCall: { prompts: new Queue(), signal } }));
  }

  /** Runs a task of stops and steps for one call. A halt comes back as a value, with a message for the model. */
  async hold<Result>(
    task: (ctx: Holdpoint, session: Session) => Promise<Result>,
    messages: Messages,
    { host: own, signal }: CallOptions = {},
  ): Promise<Result | Refused | Waiting> {
    const host = own ?? this.#options.host;
    let prompt: Prompt | undefined;
    const watched: Host = async (shown, options) => {
      if (shown.expects === "answer") prompt = shown;
      return host ? host(shown, options) : { defer: true };
    };
    const prompts = host && !own ? this.#prompts : new Queue();
    const session = new Session({ ...this.#options, host: watched }, { toolCall: { prompts, signal } });
    try {
      return await task(holdpointFor(session), session);
    } catch (error) {
      if (!(error instanceof HoldpointError)) throw error;
      const { code, ref } = error;
      if (code === "expired") return { status: "refused", message: this.words.expired, expired: true };
      // A cancel that names an open request came from someone who may not answer it.
      if (code === "blocked" || (code === "cancelled" && !ref)) return this.refusal(messages.refused, error);
      if (code !== "suspended" && code !== "cancelled") throw error;
      return { status: "waiting", message: messages.waiting, ref, prompt: prompt?.ref === ref ? prompt : undefined };
    }
  }
}
