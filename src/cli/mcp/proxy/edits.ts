import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
import { isObject, type JsonObject } from "../../../common/json.ts";
import type { CallRequest } from "./message.ts";
import { type Peer, resultOf } from "./peer.ts";

/** Gives back arguments that fit a tool, and throws for any others. */
export type Check = (input: unknown) => unknown;

/** Checks an edit by the schema that the server lists for the tool. Undefined if there is none that we can use. */
export async function checkFor(server: Peer, call: CallRequest, signal: AbortSignal): Promise<Check | undefined> {
  try {
    const schema = await schemaOf(server, call, signal);
    if (!schema) return undefined;
    const validate = new CfWorkerJsonSchemaValidator().getValidator(schema);
    return (input) => {
      const problem = isObject(input) ? validate(input).errorMessage : "The arguments must be an object.";
      if (problem !== undefined) throw new Error(problem);
      return input;
    };
  } catch {
    return undefined;
  }
}

/** Asks each time, since a server's tools can change and the client need not have listed them. */
async function schemaOf(server: Peer, call: CallRequest, signal: AbortSignal): Promise<JsonObject | undefined> {
  // On the 2026 revision every request must carry the client's version and capabilities.
  const { progressToken: _token, ..._meta } = Object(call.params._meta);
  const seen = new Set<unknown>();
  let cursor: unknown;
  do {
    seen.add(cursor);
    const page = resultOf(await server.request({ method: "tools/list", params: { cursor, _meta } }, signal));
    const tool = (page.tools as JsonObject[]).find(({ name }) => name === call.name);
    if (tool) return tool.inputSchema as JsonObject | undefined;
    cursor = page.nextCursor ?? undefined;
  } while (!seen.has(cursor));
  return undefined;
}
