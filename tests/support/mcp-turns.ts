import type { Harness, Scene } from "./adapter-scene.ts";
import { textOf } from "./mcp-client.ts";

/** The harness for one MCP transport. `connect` gives a client of a new server, and a way to close both. */
export function harnessOver(connect: (scene: Scene) => Promise<{ call; round; close }>): Harness {
  async function turn(scene: Scene, input, requestState?: string) {
    const { host, signal } = scene;
    const { call, round, close } = await connect(scene);
    try {
      const result = await (host ? call("deploy", input, { signal }) : round("deploy", input, { requestState }));
      const paused = result.resultType === "input_required" || textOf(result).includes("waiting");
      return { paused, snapshot: JSON.stringify([input, result.requestState]), told: textOf(result) };
    } catch (error) {
      if (!signal?.aborted) throw error;
      return { paused: true, snapshot: JSON.stringify([input]), told: "" };
    } finally {
      await close();
    }
  }

  return {
    start: turn,
    resume(scene, snapshot, edited) {
      const [input, requestState] = JSON.parse(snapshot);
      return turn(scene, edited ?? input, requestState ?? undefined);
    },
  };
}
