// The Claude Agent SDK's callbacks, called as its agent would call them. It needs no model and no key.
import { memoryJournal } from "holdpoint";
import { canUseTool, preToolUse } from "holdpoint/claude";
import { terminalHost } from "holdpoint/node";

const shared = { host: terminalHost(), journal: memoryJournal() };

// With a key, this is all: query({ prompt: "Deploy the build.", options }).
const options = {
  canUseTool: canUseTool(shared),
  hooks: { PreToolUse: [preToolUse({ ...shared, policy: { Bash: "MUST" } })] },
};

console.log(await pretendAgent());

/** Asks where to deploy, and then tries to deploy there. It runs no command. */
async function pretendAgent() {
  const { signal } = new AbortController();
  const question = "Deploy where?";
  const targets = [
    { label: "staging", description: "Only the team sees it" },
    { label: "production", description: "Everyone sees it" },
  ];
  const questions = [{ question, header: "Target", options: targets, multiSelect: false }];
  const asked = await options.canUseTool("AskUserQuestion", { questions }, { signal, toolUseID: "toolu_1" });
  if (asked.behavior === "deny") return asked.message;

  const target = asked.updatedInput.answers[question];
  const call = { tool_name: "Bash", tool_input: { command: `./deploy ${target}` }, tool_use_id: "toolu_2" };
  const [hook] = options.hooks.PreToolUse[0].hooks;
  const { hookSpecificOutput } = await hook({ hook_event_name: "PreToolUse", ...call }, call.tool_use_id, { signal });
  const { permissionDecision, permissionDecisionReason } = hookSpecificOutput;
  return permissionDecision === "allow" ? `Deployed to ${target}.` : permissionDecisionReason;
}
