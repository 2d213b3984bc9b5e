// The fast path of the hook. It runs for every tool call, so it loads no journal, schema or machine.
import type { CodingAgent, HookAnswer } from "../../adapters/coding-agents/agent.ts";
import type { HookEvent, Interrupt } from "../../adapters/coding-agents/event.ts";
import type { Locale } from "../../common/locale.ts";
import type { Judgement } from "../../guard/rules/judge.ts";
import { absolute, judgeCall } from "../../node/policy-judge.ts";
import type { Call } from "../../stops/spec/call.ts";
import { cachedRules } from "./cached-rules.ts";
import { takeFollowUp } from "./follow-ups.ts";
import { ownProgram } from "./places.ts";
import { selfTest, TEST_CALLS, TEST_TOOL } from "./self-test.ts";
import { limited, type TimeLimits } from "./time-limits.ts";

export interface HookSetting {
  readonly agent: CodingAgent;
  /** The policy file's absolute path. */
  readonly policy: string;
  readonly limits: TimeLimits;
  readonly locale: Locale;
  /** The process that started the hook. */
  readonly parent: number;
}

export async function respond(
  event: HookEvent | Interrupt,
  { policy, limits, ...setting }: HookSetting,
): Promise<HookAnswer> {
  const { agent } = setting;
  if (event.moment === "permission" || event.moment === "after") return takeFollowUp(agent, event);
  const rules = await cachedRules(policy);
  if (event.moment === "interrupt") {
    await (await import("./hold.ts")).withdrawAbandoned(rules.journal, agent, event.session, setting.locale);
    return { is: "none" };
  }
  const { tool, input } = event;

  // Whoever can change the hook's own code can turn it off.
  const ownCode = ownProgram().replace(/[^/\\]*$/, "");
  function judge(call: Call): Judgement {
    const judged = judgeCall(rules, call, [ownCode]);
    return { ...judged, hold: limited(judged.hold, limits) };
  }
  const cwd = absolute(event.cwd ?? ".");
  if (tool === TEST_TOOL) {
    for (const call of TEST_CALLS) judge({ ...call, cwd });
    return selfTest(rules.journal, agent, event.session);
  }
  const judgement = judge({ tool, input, cwd });
  // The agent shows its own questions, unless a rule asks for them by name.
  const isLeftToAgent = tool === agent.questionTool && judgement.actions[0]?.rule.toLowerCase() !== tool.toLowerCase();
  if (judgement.tier === "free" || isLeftToAgent) return { is: "none" };
  const { hold } = await import("./hold.ts");
  return hold({ ...setting, event: { ...event, cwd }, place: rules.journal, judgement, judge });
}
