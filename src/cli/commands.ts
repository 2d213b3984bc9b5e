import type { Command } from "./command.ts";
import { command as render } from "./commands/render.ts";

export interface Entry {
  readonly summary: string;
  /** A command is loaded only when it is run, so that its imports do not slow the others' start-up. */
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: Readonly<Record<string, Entry>> = {
  // `render` is imported up front: that starts it sooner, and most other commands share its imports anyway.
  render: { summary: "Draw a spec.", load: async () => ({ command: render }) },
  ask: { summary: "Ask, and print the outcome as JSON.", load: () => import("./commands/ask.ts") },
  pending: { summary: "List the requests that wait in a journal.", load: () => import("./commands/pending.ts") },
  answer: { summary: "Answer a request that is waiting.", load: () => import("./commands/answer.ts") },
  withdraw: { summary: "Close a request with no answer.", load: () => import("./commands/withdraw.ts") },
  grants: { summary: "List or revoke the yeses that cover later calls.", load: () => import("./commands/grants.ts") },
  log: { summary: "Show who decided what, and when.", load: () => import("./commands/log.ts") },
  prune: { summary: "Remove old runs that are finished.", load: () => import("./commands/prune.ts") },
  explain: { summary: "Say what a policy would do with a shell line.", load: () => import("./commands/explain.ts") },
  serve: {
    summary: "Serve the inbox, to answer from a browser or a phone.",
    load: () => import("./commands/serve.ts"),
  },
  token: { summary: "Add, list or revoke the inbox's tokens.", load: () => import("./commands/token.ts") },
  lint: { summary: "Hold checkpoint annotations against a registry.", load: () => import("./commands/lint.ts") },
  finish: { summary: "Hold the gate that ends a brainstorm.", load: () => import("./commands/finish.ts") },
  orchestrate: { summary: "Hold the checkpoint between workflows.", load: () => import("./commands/orchestrate.ts") },
  schema: { summary: "Print the JSON Schema of a spec or a policy.", load: () => import("./commands/schema.ts") },
  init: { summary: "Guard a coding agent in this folder.", load: () => import("./commands/init.ts") },
  hook: { summary: "Hold a coding agent's tool call to a policy.", load: () => import("./commands/hook.ts") },
  mcp: { summary: "Serve the stops over MCP, or guard a server.", load: () => import("./commands/mcp.ts") },
};
