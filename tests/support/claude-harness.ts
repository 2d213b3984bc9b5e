import { preToolUse } from "../../src/adapters/claude/index.ts";
import type { Harness } from "./adapter-scene.ts";
import { beforeTool } from "./claude-payloads.ts";

/** The SDK's agent needs a model service. This does its part: it calls the hook, and runs the tool unless denied. */
export const harness: Harness = {
  trustsCallIds: true,
  alwaysInConversation: true,
  schemaless: true,
  async start(scene, input) {
    const { journal, policy, host, signal, deploy } = scene;
    const given = await beforeTool(preToolUse({ journal, policy, host }), "deploy", input, signal, scene);
    const { decision, reason = "", updatedInput = input, additionalContext = "" } = given;
    const result = async () => deploy(updatedInput);
    const told = decision === "deny" ? reason : (await result().catch(String)) + additionalContext;
    return { paused: told.includes("waiting"), snapshot: JSON.stringify(input), told };
  },
  resume: (scene, snapshot, edited) => harness.start(scene, edited ?? JSON.parse(snapshot)),
};
