import { fileURLToPath } from "node:url";
import { type Options, query } from "@anthropic-ai/claude-agent-sdk";

// The root installs the SDK without its own copy of Claude Code, so it runs the one that this folder installs.
const pathToClaudeCodeExecutable = fileURLToPath(new URL("node_modules/.bin/claude", import.meta.url));

/** Starts the SDK's real agent, and gives its messages. */
export const startAgent = (options: Options) =>
  query({
    prompt: "Go.",
    options: {
      pathToClaudeCodeExecutable,
      settingsDelivery: "initialize",
      settingSources: [],
      permissionMode: "default",
      ...options,
    },
  });
