import type { HookCallback, HookCallbackMatcher, HookJSONOutput } from "@anthropic-ai/claude-agent-sdk";
import { type Edit, Guard, type GuardOptions } from "../../guard/guard.ts";
import { checkTimeout } from "../../guard/timeout.ts";
import { HoldpointError } from "../../index.ts";
import { claudeWording } from "../../locales/claude.ts";
import { forgetApproval, noteApproval } from "./approved.ts";
import { untilAborted } from "./deadline.ts";
import { ASK_USER_QUESTION, reasonOf } from "./permission.ts";
import { checkNames, withLikeTools } from "./policy.ts";

export interface HookOptions extends GuardOptions {
  /** How long a call waits for its person before it is denied, in milliseconds. A day by default. */
  readonly timeout?: number | undefined;
}

/** Added to the SDK's timeout for the hook, so that our denial arrives before the SDK gives up. */
const MARGIN_SECONDS = 30;

/** An entry for `hooks.PreToolUse` that holds tools to a policy. Whatever goes wrong, the call is denied. */
export function preToolUse(options: HookOptions): HookCallbackMatcher {
  const written = new Guard(options);
  checkNames(options.policy);
  const guard = new Guard({ ...options, policy: withLikeTools(options.policy, (name) => written.covers(name)) });
  const timeout = checkTimeout(options.timeout);
  const words = claudeWording[options.locale ?? "en"];
  if (!options.host && !options.journal) {
    throw new HoldpointError("invalid", "Nobody could answer. Pass a host, or a journal and `wait: true`.");
  }

  const hook: HookCallback = async (input, _toolUseID, given) => {
    if (input?.hook_event_name !== "PreToolUse") return decision("deny", "This hook belongs under PreToolUse.");
    const name = input.tool_name;
    forgetApproval(input.tool_use_id);
    try {
      // `AskUserQuestion` gets no decision here. Allowing it would skip the dialog, and answers that the model wrote
      // would be taken for the person's.
      if (name === ASK_USER_QUESTION || !guard.covers(name)) return {};
      const { tool_use_id: id, cwd, session_id: conversation } = input;
      const call = { id, name, input: input.tool_input, cwd, conversation };
      const decided = await untilAborted(
        [given.signal, options.signal],
        async (signal) => {
          // The hook is given no schema. The agent checks edited arguments against the tool's own before it runs them.
          const asking = { signal, editing: true } as const;
          const verdict = await guard.decide(call, asking);
          if (verdict.status === "free") return {};
          if ("message" in verdict) return decision("deny", verdict.message);
          // The SDK runs the tool itself, so the journal cannot record the run. It records the permission, which is
          // given only once.
          let edit: Edit | undefined;
          const allow = (input: unknown, told?: string): string => {
            if (told) edit = { input, told };
            return "allowed";
          };
          const attempt = await guard.run(call, allow, asking);
          if (attempt.status !== "ran")
            return decision("deny", attempt.status === "replayed" ? words.repeated(name) : attempt.message);
          // An allow skips the SDK's own prompt, which only a person's yes may do.
          if (verdict.unasked) return {};
          noteApproval(id, name, edit ? edit.input : call.input);
          return decision("allow", words.approved, edit);
        },
        timeout,
      );
      return decided ?? decision("deny", guard.asker.words.waiting(name));
    } catch (error) {
      return decision("deny", words.failed(name, reasonOf(error)));
    }
  };
  return { hooks: [hook], timeout: Math.ceil(timeout / 1000) + MARGIN_SECONDS, onFailure: "block" };
}

function decision(permissionDecision: "allow" | "deny", permissionDecisionReason: string, edit?: Edit): HookJSONOutput {
  // The reason for an allow is shown to the user alone. `additionalContext` is what reaches the model.
  const edited = edit && { updatedInput: edit.input as Record<string, unknown>, additionalContext: edit.told };
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason, ...edited },
  };
}
