import { z } from "zod";
import { tellingEdit } from "../../src/guard/editing.ts";
import { Guard } from "../../src/guard/guard.ts";
import type { Harness } from "./adapter-scene.ts";

/** The guard with no framework around it: the least that a harness can be. */
export const harness: Harness = {
  trustsCallIds: true,
  async start({ journal, policy, host, signal, deploy, conversation, callId = "call_1" }, input) {
    const guard = new Guard({ journal, policy, host, signal, conversation }, ["deploy"]);
    const work = (approved, edited) => tellingEdit(edited, () => deploy(approved)).catch(String);
    const editing = z.object({ target: z.string() });
    const attempt = await guard.run({ id: callId, name: "deploy", input }, work, { editing });
    const told = "value" in attempt ? `${attempt.edited ?? ""}${attempt.value}` : attempt.message;
    return { paused: attempt.status === "waiting", snapshot: JSON.stringify(input), told };
  },
  resume: (scene, snapshot, edited) => harness.start(scene, edited ?? JSON.parse(snapshot)),
};
