import type { CodingAgent } from "./agent.ts";
import { claudeCode } from "./claude-code.ts";

/** Codex has Claude Code's events and formats, and is stricter about them. */
export const codex: CodingAgent = {
  name: "codex",
  title: "Codex",
  program: "codex",
  settings: ".codex/hooks.json",
  takesComments: false,
  // Passing the first does not answer its own prompt. When it is interrupted, it kills a waiting hook with no signal.
  events: { before: "PreToolUse", permission: "PermissionRequest", interrupt: "Interrupt" },
  defaultTimeout: 600,
  // It warns of a longer timeout for an interrupt, and of `onFailure`.
  entry: (moment, line) =>
    moment === "interrupt" ? { type: "command", command: line.command, timeout: 3 } : claudeCode.entry(moment, line),
  argumentsOf: (tool) => (tool === "Bash" || tool === "apply_patch" ? ["command"] : undefined),
  output(moment, answer) {
    // An `allow` with no new arguments counts as a failed hook.
    if (moment === "before" && answer.is === "allow" && !answer.input) return undefined;
    if (moment === "interrupt" && answer.is === "deny") return { systemMessage: answer.reason };
    return claudeCode.output(moment, answer);
  },
};
