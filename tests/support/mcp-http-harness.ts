import { z } from "zod";
import { mcpHoldpoint } from "../../src/adapters/mcp/index.ts";
import { actingFor, filling } from "./mcp-client.ts";
import { serveHttp } from "./mcp-http.ts";
import { harnessOver } from "./mcp-turns.ts";

/**
 * Each turn has a new server, and a new token of the same user. A pause is a 2026 round. A person at hand is in a 1.x
 * client's session, unless the scene names a conversation: a session would be a conversation of its own.
 */
export const harness = harnessOver(async ({ journal, policy, host, conversation, deploy }) => {
  const holdpoint = mcpHoldpoint({ journal, policy, conversation, stateKey: "k".repeat(32) });
  const handler = (given) => ({ content: [{ type: "text", text: deploy(given) }] });
  const inputSchema = z.object({ target: z.string() });
  const http = await serveHttp((server) =>
    server.registerTool("deploy", { inputSchema }, holdpoint.guard(server, "deploy", handler)),
  );
  const { call, round } = await http.connect(host && !conversation ? "1.x" : "2.x on 2026", {
    person: host ? actingFor(host) : filling(),
    token: () => `${crypto.randomUUID()}:app:ops`,
  });
  return { call, round, close: () => http.close() };
});
