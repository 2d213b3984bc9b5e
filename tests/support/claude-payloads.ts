import type {
  CanUseTool,
  HookCallbackMatcher,
  PreToolUseHookInput,
  SyncHookJSONOutput,
} from "@anthropic-ai/claude-agent-sdk";
import type { AskUserQuestionInput, AskUserQuestionOutput } from "@anthropic-ai/claude-agent-sdk/sdk-tools";

// A type test imports this file, so each payload is held to the SDK's own types.

/** Calls a hook as the SDK does before a tool, and gives its decision. */
export async function beforeTool(
  { hooks: [hook] }: HookCallbackMatcher,
  name: string,
  input: unknown,
  signal = new AbortController().signal,
  { conversation = "session_1", callId = "toolu_1" } = {},
) {
  const payload: PreToolUseHookInput = {
    hook_event_name: "PreToolUse",
    session_id: conversation,
    transcript_path: "transcript.jsonl",
    cwd: "project",
    permission_mode: "bypassPermissions",
    tool_name: name,
    tool_input: input,
    tool_use_id: callId,
  };
  const output = ((await hook?.(payload, payload.tool_use_id, { signal })) as SyncHookJSONOutput | undefined)
    ?.hookSpecificOutput;
  const given = output?.hookEventName === "PreToolUse" ? output : undefined;
  const {
    permissionDecision: decision,
    permissionDecisionReason: reason,
    updatedInput,
    additionalContext,
  } = given ?? {};
  return { decision, reason, updatedInput, additionalContext };
}

export function permission(signal = new AbortController().signal): Parameters<CanUseTool>[2] {
  return { signal, toolUseID: "toolu_1", requestId: "request_1" };
}

export const QUESTIONS = {
  questions: [
    {
      question: "Which database?",
      header: "Database",
      multiSelect: false,
      options: [
        { label: "Postgres (Recommended)", description: "A server", preview: "postgres://db" },
        { label: "SQLite", description: "A file" },
        { label: "MySQL", description: "Another server" },
        { label: "None", description: "Keep it in memory" },
      ],
    },
    {
      question: "Which checks?",
      header: "Checks",
      multiSelect: true,
      options: [
        { label: "Lint", description: "Quick" },
        { label: "Test", description: "Slow" },
      ],
    },
  ],
} satisfies AskUserQuestionInput;

/** Each way in which the tool says that a question got no answer. */
export function silences(question: string): Omit<AskUserQuestionOutput, "questions">[] {
  const answers = { [question]: "Yes" };
  return [
    { answers: {} },
    { answers: { [question]: "" } },
    { answers: { [question]: "[No preference]" } },
    { answers: { "Another question?": "Yes" } },
    { answers, afkTimeoutMs: 60_000 },
    { answers, annotations: { [question]: { unanswered: "skipped" } } },
    { answers, annotations: { [question]: { unanswered: "dismissed" } } },
    { answers, annotations: { [question]: { unanswered: "replied_in_chat" } } },
  ];
}
