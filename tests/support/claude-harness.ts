import { preToolUse } from "../../src/adapters/claude/index.ts";
import type { Harness } from "./adapter-scene.ts";
import { beforeTool } from "./claude-payloads.ts";

/** The SDK's agent needs a model service. This does its part: it calls the hook, and runs the tool unless denied. */
export const harness: Harness = {
  async start({ journal, policy, host, signal, deploy }, input) {
    const { decision, reason = "" } = await beforeTool(preToolUse({ journal, policy, host }), "deploy", input, signal);
    const told = decision === "deny" ? reason : deploy(input);
    return { paused: told.includes("waiting"), snapshot: JSON.stringify(input), told };
  },
  resume: (scene, snapshot, edited) => harness.start(scene, edited ?? JSON.parse(snapshot)),
};
