import type { View } from "../../../renderers/view.ts";
import { withSignal } from "../../common/abort.ts";
import { asRelay } from "../../common/relay.ts";
import { needsNames } from "../../guard/dialog.ts";
import type { Host, Journal, Reply } from "../../index.ts";
import type { Connection } from "./connection.ts";
import { type Asking, type FormRequest, replyTo, requestFor } from "./form.ts";
import { type LinkRequest, linkFor, pushLink, whileAtPage } from "./link.ts";

interface ExchangeOptions {
  /** The refs of the requests that the client is responding to, taken from the `requestState` that we signed. */
  readonly asked: readonly string[] | undefined;
  readonly timeout: number;
  /** The host for prompts that the client cannot show. */
  readonly otherwise: Host | undefined;
  /** The server that keeps the journal, which takes answers only from people who have signed in. */
  readonly inbox?: Journal["inbox"];
}

const INVALID_PARAMS = -32602;

/** The host for one run of a tool's handler. */
export class Exchange {
  /** Boxes and skip lines that need no answer. They go out with the next form, or else with the result. */
  readonly shown: View[] = [];
  /** The forms that the client must fill in before it calls again, by ref. Clients allow few rounds, so all go in one. */
  readonly wanted = new Map<string, FormRequest | LinkRequest>();
  /** A secret was needed, and there was nowhere safe to ask. */
  lacksSecret = false;
  /** Where the last request is answered, if that is in an inbox. */
  page: string | undefined;
  readonly #connection: Connection;
  readonly #options: ExchangeOptions;
  readonly #asked: Set<string>;
  /** How many of `shown` are in a form of `wanted`. */
  #placed = 0;

  constructor(connection: Connection, options: ExchangeOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#asked = new Set(options.asked);
    if (options.inbox) asRelay(this.host);
  }

  readonly host: Host = async (prompt, { signal }) => {
    if (prompt.expects === "none") {
      this.shown.push(prompt.view);
      return { defer: true };
    }
    if (this.#options.inbox) return this.#link(prompt, this.#options.inbox.pageOf(prompt.ref), signal);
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

  /** Always defers, since the answer comes only through the journal. */
  async #link(prompt: Asking, page: string, signal: AbortSignal): Promise<Reply> {
    const { ref } = prompt;
    const connection = this.#connection;
    const waiting = { signal, timeout: this.#options.timeout };
    const response = this.#asked.has(ref) ? connection.responses[ref] : undefined;
    this.page = page;
    if (connection.links === "push") await pushLink(connection, linkFor(prompt, page), waiting);
    else if (response !== undefined) await whileAtPage(connection, response, waiting);
    else if (connection.links === "rounds") this.wanted.set(ref, linkFor(prompt, page));
    return { defer: true };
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
