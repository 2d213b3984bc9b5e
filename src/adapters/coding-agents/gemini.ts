import type { CodingAgent } from "./agent.ts";

export const gemini: CodingAgent = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  settings: ".gemini/settings.json",
  takesComments: true,
  // Only a hook that runs after the tool can tell the model what an edit changed.
  events: { before: "BeforeTool", after: "AfterTool" },
  defaultTimeout: 60,
  // It shows a hook's name while the hook runs, and counts in milliseconds.
  entry: (_moment, { command, timeout, status: name }) => ({ type: "command", name, command, timeout: timeout * 1000 }),
  output(moment, answer) {
    if (answer.is === "none") return undefined;
    if (answer.is === "deny") return { decision: "deny", reason: answer.reason, systemMessage: answer.notice };
    if (moment === "after")
      return { hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: answer.context } };
    const hookSpecificOutput = answer.input && { hookEventName: "BeforeTool", tool_input: answer.input };
    return { decision: "allow", hookSpecificOutput };
  },
};
