import {
  createHoldpoint,
  type Holdpoint,
  HoldpointError,
  type HoldpointOptions,
  type Host,
  type Journal,
  memoryJournal,
  type Prompt,
  type Registry,
} from "../../index.ts";
import { toolWording } from "../../locales/tools.ts";
import type { ToolCall } from "./call.ts";

export type Words = (typeof toolWording)["en"];

export interface DeskOptions extends HoldpointOptions<Registry | undefined> {
  /** Tells conversations apart where they share a journal, since some providers use the same call ids in each. */
  readonly conversation?: string | undefined;
}

export interface CallOptions {
  /** For this call, in place of the usual host. */
  readonly host?: Host | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** The person said no, or backed out. `message` is for the model, and has their note. */
export interface Refused {
  readonly status: "refused";
  readonly message: string;
  readonly by?: string | undefined;
  readonly note?: string | undefined;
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

/** Where a model's calls are put to a person. Each call has a `ctx` of its own, so that none waits on another's. */
export class Desk {
  readonly journal: Journal;
  readonly words: Words;
  readonly #options: DeskOptions;
  readonly #host: Host | undefined;

  constructor(options: DeskOptions) {
    this.journal = options.journal ?? memoryJournal();
    this.#options = { ...options, journal: this.journal };
    // Wrong options are refused here, and not inside a tool, where a framework would swallow the error.
    createHoldpoint(this.#options);
    this.words = toolWording[options.locale ?? "en"];
    this.#host = options.host && inTurn(options.host);
  }

  keyOf({ id, name }: ToolCall): string {
    if (typeof id !== "string" || id.trim() === "") {
      throw new HoldpointError(
        "invalid",
        `The call to ${name} has no id to tie an answer to. Pass the tool call's id.`,
      );
    }
    const { conversation } = this.#options;
    return conversation === undefined ? id : `${encodeURIComponent(conversation)}/${id}`;
  }

  refusal(message: string, { by, note }: Pick<Refused, "by" | "note">): Refused {
    return { status: "refused", message: note ? `${message} ${this.words.note(note)}` : message, by, note };
  }

  /** Runs a task of stops and steps, and gives as a value whatever keeps it from going on. */
  async hold<Result>(
    task: (ctx: Pick<Holdpoint, "stop" | "step">) => Promise<Result>,
    messages: Messages,
    { host = this.#host, signal }: CallOptions = {},
  ): Promise<Result | Refused | Waiting> {
    let prompt: Prompt | undefined;
    const watched: Host = async (shown, options) => {
      if (shown.expects === "answer") prompt = shown;
      return host ? host(shown, options) : { defer: true };
    };
    const signals = [signal, this.#options.signal].filter((each) => each !== undefined);
    try {
      return await task(createHoldpoint({ ...this.#options, host: watched, signal: AbortSignal.any(signals) }));
    } catch (error) {
      if (!(error instanceof HoldpointError)) throw error;
      const { code, ref } = error;
      if (code === "blocked" || code === "cancelled") return this.refusal(messages.refused, error);
      if (code !== "suspended") throw error;
      return { status: "waiting", message: messages.waiting, ref, prompt: prompt?.ref === ref ? prompt : undefined };
    }
  }
}

/** A model makes calls in parallel, and a host is promised one prompt at a time. */
function inTurn(host: Host): Host {
  let last: Promise<unknown> = Promise.resolve();
  return (prompt, { signal }) => {
    const before = last;
    const reply = before.then(() => (signal.aborted ? ({ defer: true } as const) : host(prompt, { signal })));
    const over = new Promise<void>((resolve) => {
      const end = (): void => {
        signal.removeEventListener("abort", end);
        resolve();
      };
      signal.addEventListener("abort", end);
      reply.then(end, end);
    });
    last = before.then(() => over);
    return reply;
  };
}
