import { withSignal } from "../../common/abort.ts";
import { needsNames } from "../../guard/dialog.ts";
import { plainView } from "../../guard/plain.ts";
import type { Host, Reply } from "../../index.ts";
import type { Connection } from "./connection.ts";
import { type Asking, type FormRequest, replyTo, requestFor } from "./form.ts";

interface ExchangeOptions {
  /** The refs of the requests that the client is responding to, taken from the `requestState` that we signed. */
  readonly asked: readonly string[] | undefined;
  readonly timeout: number;
  /** The host for prompts that the client cannot show. */
  readonly otherwise: Host | undefined;
  /** The journal is in an inbox server, which takes answers only from people who have signed in. */
  readonly isServed?: boolean;
}

const INVALID_PARAMS = -32602;

/** The host for one run of a tool's handler. */
export class Exchange {
  /** Boxes and skip lines that need no answer. They go out with the next form, or else with the result. */
  readonly shown: string[] = [];
  /** The forms that the client must fill in before it calls again, by ref. Clients allow few rounds, so all go in one. */
  readonly wanted = new Map<string, FormRequest>();
  /** A secret was needed, and there was nowhere safe to ask. */
  lacksSecret = false;
  readonly #connection: Connection;
  readonly #options: ExchangeOptions;
  readonly #asked: Set<string>;
  /** How many of `shown` are in a form of `wanted`. */
  #placed = 0;

  constructor(connection: Connection, options: ExchangeOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#asked = new Set(options.asked);
  }

  readonly host: Host = async (prompt, { signal }) => {
    if (prompt.expects === "none") {
      this.shown.push(plainView(prompt.view));
      return { defer: true };
    }
    if (this.#options.isServed) return { defer: true };
    const { asks } = this.#connection;
    const { otherwise } = this.#options;
    const secret = prompt.input.control === "text" && prompt.input.secret === true;
    // A form does not say who filled it in.
    if (asks !== "never" && !secret && !needsNames(prompt))
      return asks === "push" ? this.#push(prompt, signal) : this.#round(prompt);
    this.lacksSecret ||= secret && !otherwise;
    return otherwise ? otherwise(prompt, { signal }) : { defer: true };
  };

  async #push(prompt: Asking, unwanted: AbortSignal): Promise<Reply> {
    const before = [...this.shown];
    try {
      const result = await withSignal([unwanted, this.#connection.signal], (signal) =>
        this.#connection.elicit(requestFor(prompt, before), { signal, timeout: this.#options.timeout }),
      );
      this.shown.splice(0, before.length);
      return { ...replyTo(prompt, result), via: "mcp" };
    } catch (error) {
      // An older client does not support list fields, and the 1.x SDK rejects a reply that does not fit the schema. In
      // both cases the prompt is asked again as one line of text.
      if (Object(error).code === INVALID_PARAMS) return { unavailable: true };
      throw error;
    }
  }

  #round(prompt: Asking): Reply {
    const { ref } = prompt;
    const response = this.#connection.responses[ref];
    // The response is used only once, so that a refused reply leads to a new form.
    if (response !== undefined && this.#asked.delete(ref)) return { ...replyTo(prompt, response), via: "mcp" };
    this.wanted.set(ref, requestFor(prompt, this.shown.slice(this.#placed)));
    this.#placed = this.shown.length;
    return { defer: true };
  }
}
