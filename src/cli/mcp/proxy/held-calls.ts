import { type McpHoldpoint, mcpHoldpoint } from "../../../adapters/mcp/hold.ts";
import type { McpOptions } from "../../../adapters/mcp/options.ts";
import { halted } from "../../../adapters/mcp/results.ts";
import { withSignal } from "../../../common/abort.ts";
import { HoldpointError, messageOf } from "../../../common/error.ts";
import type { Json, JsonObject } from "../../../common/json.ts";
import { quote } from "../../../common/messages.ts";
import { checkpointFor, type ToolPolicy } from "../../../guard/policy.ts";
import { tellError } from "../../output.ts";
import { checkFor } from "./edits.ts";
import { type CallRequest, CODES, RpcError } from "./message.ts";
import { type Peer, type Response, resultOf } from "./peer.ts";
import { type Round, Rounds } from "./rounds.ts";
import { extraFor, mayBeTask, revisionOf, serverFor } from "./stand-in.ts";

export type HoldOptions = McpOptions & { readonly policy: ToolPolicy };

/** Gives the line to answer a call with. The signal aborts if the client cancels the call. */
export type Answering = (signal: AbortSignal) => Promise<string>;

/** Puts tool calls through the adapter's guard, with the other server as each tool's handler. */
export class HeldCalls {
  /** The parameters of the client's `initialize`. */
  hello: JsonObject | undefined;
  readonly #client: Peer;
  readonly #server: Peer;
  readonly #options: HoldOptions;
  readonly #holdpoint: McpHoldpoint;
  readonly #rounds = new Rounds();

  constructor(client: Peer, server: Peer, options: HoldOptions) {
    this.#client = client;
    this.#server = server;
    this.#options = options;
    this.#holdpoint = mcpHoldpoint(options);
  }

  /** Undefined if the policy frees the call, which then passes as it was written and leaves no record. */
  async answering(call: CallRequest): Promise<Answering | undefined> {
    const { name, input, inexact } = call;
    if (!(await checkpointFor(this.#options.policy, { id: name, name, input }, undefined))) return undefined;
    if (inexact) {
      const message = `The number ${quote(inexact)} is too long to show a person exactly. Send it as text.`;
      throw new RpcError(CODES.params, message);
    }
    const round = this.#rounds.take(call);
    return (signal) => (round ? this.#continue(call, round, signal) : this.#hold(call, signal));
  }

  async #hold(call: CallRequest, signal: AbortSignal): Promise<string> {
    // A task's result does not pass through the guard, so it could not tell the model of an edit.
    const check = mayBeTask(call)
      ? undefined
      : await withSignal([signal, this.#options.signal], (unwanted) => checkFor(this.#server, call, unwanted));
    let ran: { input: JsonObject; response: Response } | undefined;
    const handler = async (input: JsonObject, _extra: object): Promise<object> => {
      // These two carry the reply to our own form, which is not the server's to read.
      const { requestState: _state, inputResponses: _responses, ...params } = call.params;
      ran = { input, response: await this.#run(call, { ...params, arguments: input }, signal) };
      return resultOf(ran.response);
    };
    const guarded = this.#holdpoint.guard(serverFor(call, this.hello, check), call.name, handler);
    let result: JsonObject;
    try {
      result = (await guarded(call.input, extraFor(call, this.#client, signal))) as JsonObject;
    } catch (error) {
      const failure = ran?.response.error;
      if (failure) throw new RpcError(failure.code, messageOf(error), failure.data);
      result = halted(forModel(error, ran !== undefined));
    }
    if (ran) return this.#relayed(call, ran.input, ran.response, result);
    // A client that asked for a task can read only a task or an error.
    if (call.params.task !== undefined && result.isError)
      throw new RpcError(CODES.request, (result.content as JsonObject[]).map(({ text }) => text).join("\n"));
    return lineOf(call, result);
  }

  async #continue(call: CallRequest, { input, state, told }: Round, signal: AbortSignal): Promise<string> {
    const response = await this.#run(call, { ...call.params, arguments: input, requestState: state }, signal);
    if (told.length === 0) return this.#relayed(call, input, response, resultOf(response));
    const { error } = response;
    if (error) {
      const message = [...told.map((part) => Object(part).text), error.message].join("\n\n");
      throw new RpcError(error.code, message, error.data);
    }
    const result = resultOf(response);
    return this.#relayed(call, input, response, { ...result, content: [...told, ...contentOf(result)] });
  }

  #run({ id }: CallRequest, params: object, signal: AbortSignal): Promise<Response> {
    return this.#server.request({ id, method: "tools/call", params }, signal);
  }

  /** `result` is the server's, with whatever the guard has added. */
  #relayed(call: CallRequest, input: JsonObject, response: Response, result: JsonObject): string {
    if (result.resultType !== "input_required")
      return result === response.result ? response.line : lineOf(call, result);
    const { content: _told, requestState: state, ...asking } = result;
    const requestState = this.#rounds.open(call, { input, state, told: contentOf(result) });
    return lineOf(call, { ...asking, requestState });
  }
}

function contentOf({ content }: JsonObject): readonly Json[] {
  return Array.isArray(content) ? content : [];
}

function lineOf(call: CallRequest, result: JsonObject): string {
  const typed = revisionOf(call) ? { resultType: "complete", ...result } : result;
  return JSON.stringify({ jsonrpc: "2.0", id: call.id, result: typed });
}

/** A journal's error is printed for the person and kept from the model, since it says where the journal is. */
function forModel(error: unknown, hasRun: boolean): string {
  if (!(error instanceof HoldpointError) || (error.code !== "storage" && error.code !== "damaged"))
    return messageOf(error);
  tellError(error);
  return `The journal cannot be used, ${hasRun ? "but this call has already run" : "so nothing is approved"}. Tell the user.`;
}
