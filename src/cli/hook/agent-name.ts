import type { CodingAgent } from "../../adapters/coding-agents/agent.ts";
import { AGENTS } from "../../adapters/coding-agents/table.ts";
import { oneOf } from "../drawing.ts";

export function agentNamed(text: string): CodingAgent {
  const names = AGENTS.map(({ name }) => name);
  return AGENTS[names.indexOf(oneOf("AGENT", text === "claude" ? "claude-code" : text, names))] as CodingAgent;
}
