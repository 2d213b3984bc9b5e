import { messageOf } from "../../../common/error.ts";
import { tell } from "../../output.ts";
import type { Answering, HeldCalls } from "./held-calls.ts";
import { CODES, callIn, type Id, messageIn, RpcError } from "./message.ts";
import type { Peer } from "./peer.ts";

/** Passes each line between the client and the server as it was written, except the tool calls that the policy holds. */
export class Relay {
  readonly #client: Peer;
  readonly #server: Peer;
  readonly #calls: HeldCalls;
  /** The client's requests that the server has yet to answer. */
  readonly #passed = new Set<unknown>();
  readonly #held = new Map<unknown, { readonly cancel: AbortController; readonly done: Promise<void> }>();

  constructor(client: Peer, server: Peer, calls: HeldCalls) {
    this.#client = client;
    this.#server = server;
    this.#calls = calls;
  }

  async fromClient(line: string): Promise<void> {
    const message = messageIn(line);
    if (this.#client.takes(message, line)) return;
    const { id, method, params } = message;
    const isRequest = method !== undefined && id !== undefined;
    try {
      const call = callIn(message, line);
      if (isRequest && (this.#held.has(id) || this.#passed.has(id)))
        throw new RpcError(CODES.request, "That id belongs to a request that is still open.");
      const answering = call && (await this.#calls.answering(call));
      if (answering) return this.#hold(call.id, answering);
    } catch (error) {
      tell(`holdpoint: a message was not passed on. ${messageOf(error)}`);
      // A notification or a response gets no answer.
      if (isRequest || (method === undefined && id === undefined)) this.#refuse(id ?? null, error);
      return;
    }
    if (method === "initialize") this.#calls.hello = params;
    if (method === "notifications/cancelled") {
      this.#passed.delete(params?.requestId);
      const held = this.#held.get(params?.requestId);
      if (held) return held.cancel.abort();
    }
    if (isRequest) this.#passed.add(id);
    // In JSON a carriage return is only white space, but some servers would start a new message at it.
    this.#server.sendLine(line.replaceAll("\r", ""));
  }

  fromServer(line: string): void {
    const message = messageIn(line);
    if (this.#server.takes(message, line)) return;
    if (message.method === undefined) this.#passed.delete(message.id);
    this.#client.sendLine(line);
  }

  /** Answers every open request, once the server has gone. */
  async end(error: Error): Promise<void> {
    this.#server.fail(error);
    for (const id of this.#passed) this.#refuse(id, error);
    await Promise.all([...this.#held.values()].map(({ done }) => done));
  }

  #hold(id: Id, answering: Answering): void {
    const cancel = new AbortController();
    const { signal } = cancel;
    const done = answering(signal)
      .then(
        (line) => void (signal.aborted || this.#client.sendLine(line)),
        (error) => void (signal.aborted || this.#refuse(id, error)),
      )
      .finally(() => this.#held.delete(id));
    this.#held.set(id, { cancel, done });
  }

  #refuse(id: unknown, error: unknown): void {
    const { code, data } = error instanceof RpcError ? error : { code: CODES.internal, data: undefined };
    this.#client.send({ id, error: { code, message: messageOf(error), data } });
  }
}
