// `holdpoint init` runs the hook once, with a call that no agent makes. The hook denies it, and asks nobody.
import type { CodingAgent, HookAnswer } from "../../adapters/coding-agents/agent.ts";

export const TEST_TOOL = "holdpoint self-test";
export const TEST_PASSED = "The hook can read its policy and reach its journal.";

/** They are only judged, which leaves that code compiled for the agent's first call. */
export const TEST_CALLS = [
  { tool: "Bash", input: { command: 'cd src && git diff "a b" | head -5 > out.txt; make' } },
  { tool: "Write", input: { file_path: "out.txt", content: "" } },
];

export async function selfTest(place: string | undefined, agent: CodingAgent, session: string): Promise<HookAnswer> {
  const { openConversation } = await import("./conversation.ts");
  const { runs, run } = await openConversation(place, agent, session);
  // In an inbox, a run belongs to the agent that began it. So each agent is tested in a run of its own.
  const me = await runs.client?.call<{ name: string }>("GET", "/api/me");
  const { journal } = me ? (await openConversation(place, agent, `${session}-${me.name}`)).run : run;
  // A lease shows that the place can be written to, and leaves no record.
  await (await journal.lease())?.release();
  await journal.read(0);
  return { is: "deny", reason: TEST_PASSED };
}
