export type { ToolPolicy } from "../../guard/policy.ts";
export type { Pause, Resume } from "./interrupt-host.ts";
export { holdNode } from "./node.ts";
export { guardTools } from "./tools.ts";
