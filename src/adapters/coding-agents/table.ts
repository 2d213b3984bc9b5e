import type { CodingAgent } from "./agent.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";

export const AGENTS: readonly CodingAgent[] = [claudeCode, codex, gemini];
