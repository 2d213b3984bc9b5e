import type { HookCallback, HookCallbackMatcher, HookJSONOutput } from "@anthropic-ai/claude-agent-sdk";
import { Guard, type GuardOptions } from "../../guard/guard.ts";
import { checkTimeout } from "../../guard/timeout.ts";
import { HoldpointError } from "../../index.ts";
import { claudeWording } from "../../locales/claude.ts";
import { untilAborted } from "./deadline.ts";
import { ASK_USER_QUESTION, reasonOf } from "./permission.ts";

export interface HookOptions extends GuardOptions {
  /** How long a call waits for its person before it is denied, in milliseconds. A day by default. */
  readonly timeout?: number | undefined;
}

/** Added to the SDK's timeout for the hook, so that our denial arrives before the SDK gives up. */
const MARGIN_SECONDS = 30;

/** An entry for `hooks.PreToolUse` that holds tools to a policy. Whatever goes wrong, the call is denied. */
export function preToolUse(options: HookOptions): HookCallbackMatcher {
  const guard = new Guard(options);
  const timeout = checkTimeout(options.timeout);
  const words = claudeWording[options.locale ?? "en"];
  if (!options.host && !options.journal) {
    throw new HoldpointError("invalid", "Nobody could answer. Pass a host, or a journal and `wait: true`.");
  }

  const hook: HookCallback = async (input, _toolUseID, given) => {
    if (input?.hook_event_name !== "PreToolUse") return decision("deny", "This hook belongs under PreToolUse.");
    const name = input.tool_name;
    try {
      // `AskUserQuestion` gets no decision here. Allowing it would skip the dialog, and answers that the model wrote
      // would be taken for the person's.
      if (name === ASK_USER_QUESTION || !guard.covers(name)) return {};
      const call = { id: input.tool_use_id, name, input: input.tool_input, cwd: input.cwd };
      const decided = await untilAborted(
        [given.signal, options.signal],
        async (signal) => {
          const verdict = await guard.decide(call, { signal });
          if (verdict.status === "free") return {};
          if ("message" in verdict) return decision("deny", verdict.message);
          // The SDK runs the tool itself, so the journal cannot record the run. It records the permission, which is
          // given only once.
          const attempt = await guard.run(call, () => "allowed", { signal });
          if (attempt.status === "ran") return decision("allow", words.approved);
          return decision("deny", attempt.status === "replayed" ? words.repeated(name) : attempt.message);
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

function decision(permissionDecision: "allow" | "deny", permissionDecisionReason: string): HookJSONOutput {
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason } };
}
