export type { ToolPolicy } from "../../guard/policy.ts";
export { preToolUse } from "./hook.ts";
export { askUserQuestionHost, fromAskUserQuestion, toAskUserQuestion } from "./host.ts";
export { canUseTool } from "./permission.ts";
