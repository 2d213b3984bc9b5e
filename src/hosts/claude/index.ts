export type { ToolPolicy } from "../tools/policy.ts";
export { type HookOptions, preToolUse } from "./hook.ts";
export { askUserQuestionHost, fromAskUserQuestion, type QuestionHostOptions, toAskUserQuestion } from "./host.ts";
export { type CanUseToolOptions, canUseTool } from "./permission.ts";
