import type { ToolCall } from "../../guard/call.ts";
import { type Editing, reparsedBy } from "../../guard/editing.ts";
import type { AnyServer } from "./connection.ts";

/** Both SDKs' `McpServer` have these, and neither has a public way to a registered tool's schema. */
interface Internals {
  readonly _registeredTools?: Readonly<Record<string, unknown>>;
  validateToolInput?(tool: unknown, input: unknown, name: string): Promise<unknown>;
}

/** Checks an edit as the server checks a client's arguments. Where that check cannot be reached, none is offered. */
export async function editingOf(server: AnyServer, call: ToolCall): Promise<Editing> {
  const { _registeredTools: tools, validateToolInput: validate } = server as Internals;
  const tool = tools?.[call.name];
  if (!tool || !validate) return undefined;
  return reparsedBy((input) => validate.call(server, tool, input, call.name), call);
}
