import { fileURLToPath } from "node:url";
import { actingFor, filling, newClient, nodeProcess } from "./mcp-client.ts";
import { harnessOver } from "./mcp-turns.ts";

const SERVER = fileURLToPath(new URL("../../src/adapters/mcp/fixtures/deploy-server.js", import.meta.url));

/** Each turn starts the server's process anew. A person at hand is at the 1.x client, and a pause is a 2026 round. */
export const harness = harnessOver(async ({ dir, policy, host, conversation }) => {
  const { client, call, round } = newClient(host ? "1.x" : "2.x on 2026", {
    person: host ? actingFor(host) : filling(),
  });
  await client.connect(nodeProcess([SERVER, dir, JSON.stringify(policy), conversation ?? ""]));
  return { call, round, close: () => client.close() };
});
