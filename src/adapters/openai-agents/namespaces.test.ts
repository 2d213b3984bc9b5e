import { join } from "node:path";
import { tool, toolNamespace } from "@openai/agents";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { folderWith } from "../../../tests/support/folder.ts";
import { runner, scriptedAgent } from "../../../tests/support/openai-agents-harness.ts";
import { answer, memoryJournal, pending } from "../../index.ts";
import { readPolicy } from "../../node/index.ts";
import { guardTools } from "./index.ts";

const drop = (execute) => tool({ name: "drop", description: "Drops", parameters: z.object({}), execute });
const inside = (name, tools) => toolNamespace({ name, description: name, tools });
const calls = ["staging", "production"].map((namespace) => ["drop", {}, namespace, namespace]);

test("a rule for a qualified name holds that tool alone, and comes before one for the bare name", async () => {
  const [staging, production] = [vi.fn(), vi.fn()];
  const journal = memoryJournal();
  const given = [...inside("staging", [drop(staging)]), ...inside("production", [drop(production)])];
  const { tools } = guardTools(given, { journal, policy: { drop: "MUST", "staging.drop": false } });
  await runner.run(scriptedAgent(tools, calls), "Drop them.");
  expect([staging.mock.calls.length, production.mock.calls.length]).toEqual([1, 0]);
  expect(await pending(journal)).toMatchObject([{ call: { tool: "production.drop" } }]);
});

test("tools that are namespaced after guarding are shown by their full names, and resumed", async () => {
  const execute = vi.fn(() => "dropped");
  const journal = memoryJournal();
  const { tools, resume } = guardTools([drop(execute)], { journal, policy: { drop: "MUST" } });
  const agent = scriptedAgent([...inside("staging", tools), ...inside("production", tools)], calls);
  const { state } = await runner.run(agent, "Drop them.");
  const { waiting } = await resume(state);
  expect(waiting.map(({ call }) => call.tool)).toEqual(["staging.drop", "production.drop"]);
  for (const { ref, callId } of waiting) await answer(journal, ref, { value: callId === "staging" });
  await resume(state);
  expect((await runner.run(agent, state)).finalOutput).toMatch(/dropped.*refused this call to production.drop/);
  expect(execute).toHaveBeenCalledOnce();
});

test("a policy file's rule for the bare name holds a tool in any namespace", async () => {
  const folder = folderWith({ "holdpoint.yaml": "rules: [{ tool: drop, tier: deny }]\notherwise: free\n" });
  const policy = await readPolicy(join(folder, "holdpoint.yaml"));
  const { tools } = guardTools(inside("staging", [drop(vi.fn())]), { journal: memoryJournal(), policy });
  expect((await runner.run(scriptedAgent(tools, [calls[0]]), "Drop it.")).finalOutput).toContain("denies");
});
