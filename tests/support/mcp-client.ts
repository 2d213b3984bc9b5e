import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Host } from "../../src/index.ts";

export const CLIENTS = ["1.x", "2.x on 2025", "2.x on 2026"] as const;

export interface ClientSetup {
  /** Fills in a form. Without it the client has no elicitation. */
  person?;
  applyDefaults?: boolean;
  /** The client takes links as well as forms. `person` gets both. */
  links?: boolean;
}

/** A real client, not yet connected, and the forms that it is sent. */
export function newClient(kind: (typeof CLIENTS)[number], { person, applyDefaults, links }: ClientSetup = {}) {
  const info = { name: "test", version: "1.0.0" };
  const modes = { ...(links && { form: {}, url: {} }), ...(applyDefaults && { form: { applyDefaults } }) };
  const capabilities = person ? { elicitation: modes } : {};
  const versionNegotiation = { mode: kind === "2.x on 2026" ? { pin: "2026-07-28" } : "legacy" };
  const old = kind === "1.x";
  const client = old ? new OldClient(info, { capabilities }) : new Client(info, { capabilities, versionNegotiation });
  const forms = [];
  if (person) {
    client.setRequestHandler(old ? ElicitRequestSchema : "elicitation/create", ({ params }, extra) => {
      forms.push(params);
      return person(params, (extra.mcpReq ?? extra).signal);
    });
  }
  const send = (params, options) =>
    old ? client.callTool(params, undefined, options) : client.callTool(params, options);
  const call = (name: string, input = {}, options = {}) => send({ name, arguments: input }, options);
  /** One round only: a form that the server returns is given back, and not filled in. */
  const round = (name: string, input, rest = {}) =>
    send({ name, arguments: input, ...rest }, { allowInputRequired: true });
  return { client, forms, call, round };
}

export function nodeProcess(args: string[], options = {}) {
  return new StdioClientTransport({ command: process.execPath, args, stderr: "ignore", ...options });
}

export const textOf = (result) => (result.content ?? []).map(({ text }) => text).join("\n");

/** Accepts each form with the next of these contents, and dismisses any form after them. */
export function filling(...contents) {
  return () => (contents.length > 0 ? { action: "accept", content: contents.shift() } : { action: "cancel" });
}

/** Does in a form what a person who gives this host's replies would do. */
export function actingFor(host: Host) {
  return async ({ requestedSchema: { properties } }, signal) => {
    const { cancel, defer, value, text, note, input, grant } = await host({ expects: "answer" }, { signal });
    if (cancel || defer) return { action: cancel ? "decline" : "cancel" };
    if (value === undefined && text === undefined) return { action: "accept" };
    const answer = typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? text);
    const whole = !properties.answer || value?.freeText;
    return {
      action: "accept",
      content: whole ? value : JSON.parse(JSON.stringify({ answer, note, grant, arguments: JSON.stringify(input) })),
    };
  };
}
