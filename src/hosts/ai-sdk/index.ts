export type { ToolPolicy } from "../tools/policy.ts";
export type { ToolsOptions, WaitingPrompt } from "../tools/toolbox.ts";
export { guardTools } from "./tools.ts";
