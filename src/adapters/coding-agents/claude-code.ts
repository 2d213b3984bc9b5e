import type { CodingAgent } from "./agent.ts";

export const claudeCode: CodingAgent = {
  name: "claude-code",
  title: "Claude Code",
  program: "claude",
  settings: ".claude/settings.json",
  takesComments: false,
  // An `allow` skips its usual prompt, but not one that an `ask` rule calls for.
  events: { before: "PreToolUse", permission: "PermissionRequest" },
  defaultTimeout: 600,
  questionTool: "AskUserQuestion",
  entry: (_moment, { command, timeout, status: statusMessage }) => ({
    type: "command",
    command,
    timeout,
    onFailure: "block",
    statusMessage,
  }),
  output(moment, answer) {
    if (answer.is === "none") return undefined;
    const { reason, notice } = answer.is === "deny" ? answer : {};
    const { input, context } = answer.is === "allow" ? answer : {};
    const hookSpecificOutput =
      moment === "permission"
        ? { hookEventName: "PermissionRequest", decision: { behavior: answer.is, message: reason } }
        : {
            hookEventName: "PreToolUse",
            permissionDecision: answer.is,
            permissionDecisionReason: reason,
            updatedInput: input,
            additionalContext: context,
          };
    return { hookSpecificOutput, systemMessage: notice };
  },
};
