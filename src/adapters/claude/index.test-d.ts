import type { Options } from "@anthropic-ai/claude-agent-sdk";
import type { AskUserQuestionInput, AskUserQuestionOutput } from "@anthropic-ai/claude-agent-sdk/sdk-tools";
import { assertType, expectTypeOf, test } from "vitest";
import { QUESTIONS } from "../../../tests/support/claude-payloads.ts";
import { type Host, memoryJournal } from "../../index.ts";
import { askUserQuestionHost, canUseTool, preToolUse } from "./index.ts";

test("the callbacks are options of the SDK's query", () => {
  const journal = memoryJournal();
  assertType<Options>({
    canUseTool: canUseTool({ journal, otherwise: async () => ({ behavior: "allow" }) }),
    hooks: { PreToolUse: [preToolUse({ journal, policy: { Bash: "MUST" } })] },
  });
  // @ts-expect-error There is no such tier.
  preToolUse({ journal, policy: { Bash: "ALWAYS" } });
});

test("the host speaks the tool's own input and output", () => {
  const ask = async (_input: AskUserQuestionInput): Promise<AskUserQuestionOutput> => ({ ...QUESTIONS, answers: {} });
  expectTypeOf(askUserQuestionHost({ ask, text: async () => undefined })).toEqualTypeOf<Host>();
});
