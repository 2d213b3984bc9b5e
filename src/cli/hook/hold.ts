// The slow path of the hook: a call that the policy does not leave free.
import { askQuestions, QUESTION_TYPE } from "../../adapters/claude/questions.ts";
import type { CodingAgent, HookAnswer } from "../../adapters/coding-agents/agent.ts";
import type { HookEvent } from "../../adapters/coding-agents/event.ts";
import { isObject, type JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import type { HoldpointEvent } from "../../engine/events.ts";
import { Asker, type AskerOptions, type Refused, type Waiting } from "../../guard/asker.ts";
import { Guard } from "../../guard/guard.ts";
import { subjectOf } from "../../guard/repeats.ts";
import type { Judgement } from "../../guard/rules/judge.ts";
import { policyFrom } from "../../guard/rules/policy.ts";
import { claudeWording } from "../../locales/claude.ts";
import { hookWording } from "../../locales/hook.ts";
import type { Validator } from "../../stops/questions/spec.ts";
import type { Call } from "../../stops/spec/call.ts";
import { tell } from "../output.ts";
import { answerCommand } from "./answer-command.ts";
import { openConversation } from "./conversation.ts";
import { leaveFollowUps, takeFollowUp } from "./follow-ups.ts";
import { whenGivenUp } from "./given-up.ts";
import { Invocation } from "./invocation.ts";

export interface HeldCall {
  readonly agent: CodingAgent;
  readonly event: HookEvent & { readonly cwd: string };
  /** The policy's `journal`. */
  readonly place: string | undefined;
  readonly locale: Locale;
  /** The process that started the hook. */
  readonly parent: number;
  /** What `judge` gave for the call. */
  readonly judgement: Judgement;
  judge(call: Call): Judgement;
}

type Outcome = HookAnswer | Refused | Waiting;

/** Journals the call, and waits until it is settled, its deadline passes or the agent gives up. */
export async function hold(held: HeldCall): Promise<HookAnswer> {
  const { agent, event, place, locale } = held;
  const words = hookWording[locale];
  const signal = whenGivenUp(held.parent);
  const { runs, run, conversation } = await openConversation(place, agent, event.session);
  const invocation = await Invocation.begin(runs, run, keyPrefix(conversation, event));

  function onEvent(happened: HoldpointEvent): void {
    if (happened.type !== "waiting") return;
    // The policy may have changed since the dead hook asked, and then nothing waits on its request.
    if (invocation.isHeir && !happened.repeat) invocation.withdrawAll(words.withdrawn, happened.ref).catch(() => {});
    tell(words.waiting(happened.ref, runs.where));
    // An agent gives the stderr of a failed hook to its model, which must not learn how to approve for itself.
    if (process.getBuiltinModule("node:tty").isatty(2)) tell(`  ${answerCommand(place)} ${happened.ref}`);
  }

  const options = { journal: run.journal, wait: true, locale, signal, onEvent };
  let outcome: Outcome;
  try {
    outcome = await (event.tool === agent.questionTool && held.judgement.tier !== "deny"
      ? relayQuestions(held, options, invocation.key)
      : decideCall(held, options, invocation.key, conversation));
  } finally {
    await invocation.end(words.withdrawn);
  }
  if (signal.aborted) return { is: "deny", reason: words.givenUp };
  if ("is" in outcome) return outcome;
  const notice = "expired" in outcome ? words.missed(answerCommand(place)) : undefined;
  return { is: "deny", reason: outcome.message, notice };
}

/** Withdraws what the dead hooks of a conversation have left open. */
export async function withdrawAbandoned(
  place: string | undefined,
  agent: CodingAgent,
  session: string,
  locale: Locale,
): Promise<void> {
  const { runs, run, conversation } = await openConversation(place, agent, session);
  for await (const each of Invocation.abandoned(runs, run, keyPrefix(conversation)))
    await each.end(hookWording[locale].withdrawn);
}

/** How the keys of a conversation start, or those of one call and all that are identical to it. */
function keyPrefix(conversation: string, call?: HookEvent): string {
  return `${subjectOf(conversation).slice(0, 12)}-${call ? `${subjectOf(call.tool, call.input, call.cwd)}-` : ""}`;
}

async function decideCall(held: HeldCall, options: AskerOptions, id: string, conversation: string): Promise<Outcome> {
  const { agent, event, locale } = held;
  const { tool: name, input, cwd } = event;
  // An earlier yes to the same call must not answer the agent's prompt for this one.
  takeFollowUp(agent, event, "permission");
  const guard = new Guard({ ...options, policy: policyFrom(held.judge) });
  let approved = input;
  // The agent runs the tool itself, so the journal records the permission, which is given only once.
  const permit = (given: unknown): string => {
    approved = given as JsonObject;
    return "allowed";
  };
  const attempt = await guard.run({ id, name, input, cwd, conversation }, permit, { editing: editsFor(agent, name) });
  if (attempt.status === "replayed") return { is: "deny", reason: claudeWording[locale].repeated(name) };
  if (attempt.status !== "ran") return attempt;
  leaveFollowUps(agent, { ...event, input: approved }, attempt.edited);
  return attempt.edited ? { is: "allow", input: approved, context: attempt.edited } : { is: "allow" };
}

/** Refuses an edit that the agent would not run as it is written: it would drop a part, or run the model's own call. */
function editsFor(agent: CodingAgent, tool: string): Validator {
  const only = agent.argumentsOf?.(tool);
  const fits = (value: unknown): boolean =>
    isObject(value) &&
    (!only || (Object.keys(value).length === only.length && only.every((name) => typeof value[name] === "string")));
  const message = `${agent.title} takes ${only ? `only ${only.join(" and ")}, as text` : "an object"}`;
  const validate = (value: unknown): object => (fits(value) ? { value } : { issues: [{ message }] });
  return { "~standard": { version: 1, vendor: "holdpoint", validate } } as Validator;
}

async function relayQuestions(
  { event, judgement, locale }: HeldCall,
  options: AskerOptions,
  key: string,
): Promise<Outcome> {
  const asker = new Asker({ ...options, types: QUESTION_TYPE });
  // One person answers a question, whatever quorum its rule has.
  const { quorum: _quorum, ...hold } = judgement.hold ?? {};
  const asked = await askQuestions(asker, event.input, key, claudeWording[locale], { hold });
  return "status" in asked ? asked : { is: "allow", input: asked as unknown as JsonObject };
}
