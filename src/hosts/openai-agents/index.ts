export type { ToolPolicy } from "../tools/policy.ts";
export type { WaitingPrompt } from "../tools/toolbox.ts";
export { guardTools } from "./tools.ts";
