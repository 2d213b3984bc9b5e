// The adapter expects an SDK's server and the last argument of a tool's handler. A proxy has neither, since an SDK would
// reshape what passes through, so these are made from the client's own messages.
import type { AnyServer } from "../../../adapters/mcp/connection.ts";
import { withSignal } from "../../../common/abort.ts";
import type { JsonObject } from "../../../common/json.ts";
import type { Check } from "./edits.ts";
import type { CallRequest } from "./message.ts";
import { type Peer, resultOf } from "./peer.ts";

const VERSION = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
const TASKS = "io.modelcontextprotocol/tasks";

/** The revision that a call names. Before 2026-07-28 only `initialize` named one. */
export function revisionOf({ params }: CallRequest): string | undefined {
  return Object(params._meta)[VERSION];
}

/** Whether the server may answer with a task, whose result the client fetches later. */
export function mayBeTask({ params }: CallRequest): boolean {
  return params.task !== undefined || Object(params._meta)[CAPABILITIES]?.extensions?.[TASKS] !== undefined;
}

/** `hello` is the parameters of the client's `initialize`, if it sent one. */
export function serverFor(call: CallRequest, hello: JsonObject | undefined, check: Check | undefined): AnyServer {
  const server = {
    getClientCapabilities: () => hello?.capabilities,
    getClientVersion: () => hello?.clientInfo,
    getNegotiatedProtocolVersion: () => revisionOf(call),
    _registeredTools: { [call.name]: check },
    validateToolInput: async (tool: Check, input: unknown) => tool(input),
  };
  return server as unknown as AnyServer;
}

export function extraFor({ id, params }: CallRequest, client: Peer, signal: AbortSignal): object {
  function send(request: { method: string }, options: { signal?: AbortSignal; timeout: number }): Promise<unknown> {
    return withSignal([options.signal], async (unwanted, controller) => {
      const timer = setTimeout(() => controller.abort(), options.timeout);
      return resultOf(await client.request(request, unwanted).finally(() => clearTimeout(timer)));
    });
  }
  const mcpReq = {
    id,
    signal,
    _meta: params._meta,
    envelope: params._meta,
    inputResponses: params.inputResponses,
    requestState: () => params.requestState,
    send,
    notify: async (notification: object) => client.send(notification),
  };
  return { mcpReq };
}
