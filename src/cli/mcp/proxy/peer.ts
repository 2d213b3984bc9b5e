import { randomUUID } from "node:crypto";
import type { Readable, Writable } from "node:stream";
import { onAbort } from "../../../common/abort.ts";
import type { JsonObject } from "../../../common/json.ts";
import { type Id, type Message, RpcError } from "./message.ts";

/** A response, with the line that it came in. */
export interface Response extends Message {
  readonly line: string;
}

/** One end of the proxy, the client or the server: a JSON-RPC message on each line. */
export class Peer {
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #awaited = new Map<unknown, (response: Response | Error) => void>();
  /** Starts the ids of our own requests, so that they never clash with those that pass through. */
  readonly #prefix = `holdpoint-${randomUUID()}-`;
  #count = 0;
  #written: Promise<unknown> = Promise.resolve();
  #gone: Error | undefined;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    // A peer that has gone is noticed by the end of its lines.
    this.#output = output.on("error", () => {});
  }

  /** Only `\n` ends a line. `node:readline` also splits at characters that JSON allows inside a message. */
  async *lines(): AsyncGenerator<string> {
    let start = "";
    for await (const chunk of this.#input.setEncoding("utf8")) {
      const parts = (chunk as string).split("\n");
      parts[0] = start + parts[0];
      start = parts.pop() as string;
      yield* parts.filter((line) => line.trim());
    }
  }

  sendLine(line: string): void {
    this.#written = new Promise((resolve) => this.#output.write(`${line}\n`, resolve));
  }

  send(message: object): void {
    this.sendLine(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  /** Resolves once all that was sent has been written. */
  flushed(): Promise<unknown> {
    return this.#written;
  }

  /** Sends a request and waits for its response, which may be an error. If the signal aborts, the peer is told. */
  request(request: { id?: Id; method: string; params?: unknown }, signal: AbortSignal): Promise<Response> {
    const { id = this.#prefix + ++this.#count } = request;
    let forget = (): void => {};
    return new Promise<Response>((resolve, reject) => {
      signal.throwIfAborted();
      if (this.#gone) throw this.#gone;
      this.#awaited.set(id, (response) => (response instanceof Error ? reject(response) : resolve(response)));
      this.send({ ...request, id });
      forget = onAbort([signal], () => {
        this.send({ method: "notifications/cancelled", params: { requestId: id } });
        reject(signal.reason);
      });
    }).finally(() => {
      forget();
      this.#awaited.delete(id);
    });
  }

  /** Takes a message if it is the response to a `request`, even a late one. Any other is for the other peer. */
  takes(message: Message, line: string): boolean {
    if (message.method !== undefined) return false;
    const settle = this.#awaited.get(message.id);
    settle?.({ ...message, line });
    return settle !== undefined || (typeof message.id === "string" && message.id.startsWith(this.#prefix));
  }

  /** Fails every request, now and from now on. */
  fail(error: Error): void {
    this.#gone = error;
    for (const settle of this.#awaited.values()) settle(error);
  }
}

export function resultOf({ result, error }: Response): JsonObject {
  if (error) throw new RpcError(error.code, error.message, error.data);
  return Object(result);
}
