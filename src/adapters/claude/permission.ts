import type { CanUseTool, PermissionResult } from "@anthropic-ai/claude-agent-sdk";
import { Asker, type AskerOptions } from "../../guard/asker.ts";
import { HoldpointError } from "../../index.ts";
import { claudeWording } from "../../locales/claude.ts";
import { takeApproval } from "./approved.ts";
import { untilAborted } from "./deadline.ts";
import { askQuestions, QUESTION_TYPE } from "./questions.ts";

export const ASK_USER_QUESTION = "AskUserQuestion";

export interface CanUseToolOptions extends Omit<AskerOptions, "types" | "registry" | "defaults"> {
  /** Decides on every other tool that needs a permission. Without it, they are denied, unless a person approved the call in `preToolUse`. */
  readonly otherwise?: CanUseTool | undefined;
}

/** The SDK's `canUseTool`, which puts the model's own `AskUserQuestion` calls to a holdpoint host. */
export function canUseTool(options: CanUseToolOptions): CanUseTool {
  const asker = new Asker({ ...options, types: QUESTION_TYPE });
  const words = claudeWording[options.locale ?? "en"];
  if (!options.host && !options.journal) {
    throw new HoldpointError("invalid", "Nobody could answer. Pass a host, or a journal and `wait: true`.");
  }

  async function ask(input: Record<string, unknown>, id: string, signal: AbortSignal): Promise<PermissionResult> {
    const key = asker.keyOf({ id, name: ASK_USER_QUESTION, input });
    const asked = await askQuestions(asker, input, key, words, { signal });
    return "status" in asked ? deny(asked.message) : { behavior: "allow", updatedInput: { ...asked } };
  }

  return async (name, input, given) => {
    try {
      if (name !== ASK_USER_QUESTION) {
        if (options.otherwise) return await options.otherwise(name, input, given);
        return takeApproval(given.toolUseID, name, input)
          ? { behavior: "allow", updatedInput: input }
          : deny(words.unasked(name));
      }
      const result = await untilAborted([given.signal], (signal) => ask(input, given.toolUseID, signal));
      return result ?? deny(asker.words.unanswered);
    } catch (error) {
      return deny(words.failed(name, reasonOf(error)));
    }
  };
}

function deny(message: string): PermissionResult {
  return { behavior: "deny", message };
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : "an unknown error.";
}
