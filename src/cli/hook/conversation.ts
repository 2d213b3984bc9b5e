import type { CodingAgent } from "../../adapters/coding-agents/agent.ts";
import { subjectOf } from "../../guard/repeats.ts";
import type { Run } from "../../journal/runs.ts";
import { JSONL } from "../../journal/stores/file/runs.ts";
import { openWhere, type Where } from "../where.ts";
import { ownPath } from "./places.ts";

/** The run of one of an agent's conversations. It is opened by name, so the number of other runs costs nothing. */
export async function openConversation(
  place: string | undefined,
  agent: CodingAgent,
  session: string,
): Promise<{ runs: Where; run: Run; conversation: string }> {
  const conversation = `${agent.name}-${/^[\w-]{1,80}$/.test(session) ? session : subjectOf(session)}`;
  const where = place ?? ownPath();
  const runs = await openWhere(where, !JSONL.test(where));
  return { runs, run: runs.open(conversation), conversation };
}
