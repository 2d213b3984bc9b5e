export type { ToolPolicy } from "../tools/policy.ts";
export type { Pause, Resume } from "./interrupt-host.ts";
export { holdNode } from "./node.ts";
export { guardTools } from "./tools.ts";
