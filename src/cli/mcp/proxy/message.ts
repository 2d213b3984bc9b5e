import { visit } from "jsonc-parser";
import { isObject, type JsonObject } from "../../../common/json.ts";
import { quote } from "../../../common/messages.ts";

export type Id = string | number;

export interface Message {
  readonly id?: Id;
  readonly method?: string;
  readonly params?: JsonObject;
  readonly result?: JsonObject;
  readonly error?: { readonly code: number; readonly message: string; readonly data?: unknown };
}

/** A `tools/call` request. */
export interface CallRequest {
  readonly id: Id;
  readonly name: string;
  readonly input: JsonObject;
  readonly params: JsonObject;
  /** A whole number in the message that JavaScript would round. */
  readonly inexact: string | undefined;
}

export const CODES = { parse: -32700, request: -32600, params: -32602, internal: -32603 } as const;

export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

const MEMBERS = ["jsonrpc", "id", "method", "params", "result", "error"];

/** The message on a line, or an empty one if the line is not JSON. */
export function messageIn(line: string): Message {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

/**
 * The tool call that a client's line makes, if any. It throws for a line that a server's parser could read in another way
 * than ours, since that could hide a call from the policy.
 */
export function callIn(message: Message, line: string): CallRequest | undefined {
  if (Array.isArray(message)) throw new RpcError(CODES.request, "A batch is not passed on. Send one message a line.");
  const members = Object.keys(message);
  if (members.length === 0) throw new RpcError(CODES.parse, "The line is not a JSON-RPC message.");
  const stray = members.find((member) => !MEMBERS.includes(member));
  if (stray !== undefined) throw new RpcError(CODES.request, `${quote(stray)} is not a member of a JSON-RPC message.`);
  const inexact = scan(line);
  const { id, method = "", params } = message;
  if (typeof method !== "string") throw new RpcError(CODES.request, "method must be text.");
  if (folded(method) !== folded("tools/call")) return undefined;

  if (typeof id !== "string" && typeof id !== "number") throw new RpcError(CODES.request, "tools/call needs an id.");
  const input = params?.arguments ?? {};
  if (typeof params?.name !== "string" || !isObject(input))
    throw new RpcError(CODES.params, "tools/call takes a name as text, and arguments as an object.");
  for (const known of ["name", "arguments"]) {
    const twin = Object.keys(params).find((key) => key !== known && folded(key) === folded(known));
    if (twin) throw new RpcError(CODES.params, `${quote(twin)} could be read as ${quote(known)}. Leave it out.`);
  }
  return { id, name: params.name, input, params, inexact };
}

/** Some parsers, such as Go's, match names whatever their letter case. */
function folded(name: string): string {
  return name.trim().toUpperCase();
}

/** Refuses a repeated key, of which parsers keep different values. Gives the first whole number that we would round. */
function scan(line: string): string | undefined {
  const objects: Set<string>[] = [];
  let inexact: string | undefined;
  visit(line, {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key) {
      if (objects.at(-1)?.has(key)) throw new RpcError(CODES.request, `The key ${quote(key)} is given twice.`);
      objects.at(-1)?.add(key);
    },
    onLiteralValue(value, offset, length) {
      if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
      const written = line.slice(offset, offset + length);
      if (!Number.isFinite(value) || (/^-?\d+$/.test(written) && written !== String(value))) inexact ??= written;
    },
  });
  return inexact;
}
