import { Guard } from "../../src/guard/guard.ts";
import type { Harness } from "./adapter-scene.ts";

/** The guard with no framework around it: the least that a harness can be. */
export const harness: Harness = {
  async start({ journal, policy, host, signal, deploy }, input) {
    const guard = new Guard({ journal, policy, host, signal }, ["deploy"]);
    const attempt = await guard.run({ id: "call_1", name: "deploy", input }, () => deploy(input));
    const told = "value" in attempt ? String(attempt.value) : attempt.message;
    return { paused: attempt.status === "waiting", snapshot: JSON.stringify(input), told };
  },
  resume: (scene, snapshot, edited) => harness.start(scene, edited ?? JSON.parse(snapshot)),
};
