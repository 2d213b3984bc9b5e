import { fileURLToPath } from "node:url";
import type { Harness, Scene } from "./adapter-scene.ts";
import { actingFor, filling, newClient, nodeProcess, textOf } from "./mcp-client.ts";

const SERVER = fileURLToPath(new URL("../../src/adapters/mcp/fixtures/deploy-server.js", import.meta.url));

/** Each turn starts the server's process anew. A person at hand is at the 1.x client, and a pause is a 2026 round. */
async function turn({ dir, policy, host, signal, conversation }: Scene, input, requestState?: string) {
  const { client, call, round } = newClient(host ? "1.x" : "2.x on 2026", {
    person: host ? actingFor(host) : filling(),
  });
  await client.connect(nodeProcess([SERVER, dir, JSON.stringify(policy), conversation ?? ""]));
  try {
    const result = await (host ? call("deploy", input, { signal }) : round("deploy", input, { requestState }));
    const paused = result.resultType === "input_required" || textOf(result).includes("waiting");
    return { paused, snapshot: JSON.stringify([input, result.requestState]), told: textOf(result) };
  } catch (error) {
    if (!signal?.aborted) throw error;
    return { paused: true, snapshot: JSON.stringify([input]), told: "" };
  } finally {
    await client.close();
  }
}

export const harness: Harness = {
  start: turn,
  resume(scene, snapshot, edited) {
    const [input, requestState] = JSON.parse(snapshot);
    return turn(scene, edited ?? input, requestState ?? undefined);
  },
};
