import { join } from "node:path";
import { expect, test } from "vitest";
import { canUseTool, preToolUse } from "../../dist/claude.js";
import { fileJournal, readPolicy } from "../../dist/node.js";
import { AGENTS } from "./agents.ts";
import { sceneFor } from "./scene.ts";
import { startAgent } from "./sdk-query.ts";

const { shell } = AGENTS["claude-code"];

const options = ["File", "Postgres"].map((label) => ({ label, description: `Keep it in ${label}.` }));
const question = {
  tool: "AskUserQuestion",
  input: { questions: [{ question: "Which store?", header: "Store", multiSelect: false, options }] },
};

async function converse({ project, env }, more) {
  for await (const message of startAgent({ cwd: project, env, ...more })) {
    if (message.type === "result") expect(message.subtype).toBe("success");
  }
}

test("holdpoint/claude runs a held call only on a yes, once, and as it was edited, and relays a question", async () => {
  const script = [
    shell("echo ran >> approved"),
    shell("echo ran >> approved"),
    shell("touch original"),
    shell("touch unanswered"),
    question,
    shell("touch broken"),
  ];
  const scene = await sceneFor("claude-code", script, {
    "holdpoint.yaml": 'rules: [{ run: "touch unanswered", tier: SHOULD, hold: { deadline: 2s } }]\n',
  });
  const fromFile = await readPolicy(join(scene.project, "holdpoint.yaml"));
  const Bash = (input, call) => {
    if (input.command === "touch broken") throw new Error("The rule is broken.");
    return fromFile["*"](input, call);
  };
  const shared = { journal: fileJournal(join(scene.home, ".holdpoint/sdk.jsonl")), wait: true };
  await (await shared.journal.lease()).release();
  const done = converse(scene, {
    allowedTools: ["Bash(touch *)", "Bash(echo *)"],
    canUseTool: canUseTool(shared),
    hooks: { PreToolUse: [preToolUse({ ...shared, policy: { Bash } })] },
  });

  await scene.answer("approved", "yes");
  await scene.answer("approved", "no", "--note", "Once is enough");
  await scene.answer("original", "--input", '{"command":"touch edited"}');
  await scene.answer("Which store?", "Postgres");
  await done;

  const [, refused, , silence, answered, broken] = scene.model.results;
  expect([scene.entries(), scene.read("approved")]).toEqual([["approved", "edited", "holdpoint.yaml"], "ran\n"]);
  expect(refused).toContain("Once is enough");
  expect(scene.model.heard).toMatch(/The person edited this call.*touch edited/);
  expect(silence).toContain("Nobody answered before the deadline");
  expect(answered).toMatch(/Which store\?.{1,8}Postgres/);
  expect(broken).toContain("The rule is broken.");
});

// Claude Code offers this tool only where something could show its dialog, which under -p is the SDK's `canUseTool`.
test("the hook that init sets up answers Claude Code's own question from the inbox, with no dialog", async () => {
  const scene = await sceneFor("claude-code", [question], {
    "holdpoint.yaml": "rules: [{ tool: AskUserQuestion, tier: SHOULD }]\n",
  });
  await scene.holdpoint("init", "claude-code");
  const done = converse(scene, {
    settingSources: ["project"],
    canUseTool: async () => ({ behavior: "deny", message: "The dialog was shown." }),
  });
  await scene.answer("Which store?", "Postgres");
  await done;

  expect(scene.model.results).toEqual([expect.stringMatching(/Which store\?.{1,8}Postgres/)]);
});
