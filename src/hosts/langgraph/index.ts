export type { ToolPolicy } from "../tools/policy.ts";
export type { Pause, Resume } from "./exchange.ts";
export { holdNode } from "./node.ts";
export { guardTools } from "./tools.ts";
