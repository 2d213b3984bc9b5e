import { z } from "zod";
import { mcpHoldpoint } from "../../src/adapters/mcp/index.ts";
import type { Harness, Scene } from "./adapter-scene.ts";
import { actingFor, filling, textOf } from "./mcp-client.ts";
import { serveHttp } from "./mcp-http.ts";

/**
 * Each turn has a new server, and a new token of the same user. A pause is a 2026 round. A person at hand is in a 1.x
 * client's session, unless the scene names a conversation: a session would be a conversation of its own.
 */
async function turn({ journal, policy, host, signal, conversation, deploy }: Scene, input, requestState?: string) {
  const holdpoint = mcpHoldpoint({ journal, policy, conversation, stateKey: "k".repeat(32) });
  const handler = (given) => ({ content: [{ type: "text", text: deploy(given) }] });
  const inputSchema = z.object({ target: z.string() });
  const http = await serveHttp((server) =>
    server.registerTool("deploy", { inputSchema }, holdpoint.guard(server, "deploy", handler)),
  );
  try {
    const { call, round } = await http.connect(host && !conversation ? "1.x" : "2.x on 2026", {
      person: host ? actingFor(host) : filling(),
      token: () => `${crypto.randomUUID()}:app:ops`,
    });
    const result = await (host ? call("deploy", input, { signal }) : round("deploy", input, { requestState }));
    const paused = result.resultType === "input_required" || textOf(result).includes("waiting");
    return { paused, snapshot: JSON.stringify([input, result.requestState]), told: textOf(result) };
  } catch (error) {
    if (!signal?.aborted) throw error;
    return { paused: true, snapshot: JSON.stringify([input]), told: "" };
  } finally {
    await http.close();
  }
}

export const harness: Harness = {
  start: turn,
  resume(scene, snapshot, edited) {
    const [input, requestState] = JSON.parse(snapshot);
    return turn(scene, edited ?? input, requestState ?? undefined);
  },
};
