export type { ToolPolicy } from "../../guard/policy.ts";
export type { WaitingPrompt } from "../../guard/toolbox.ts";
export { guardTools } from "./tools.ts";
