export type { ToolPolicy } from "../../guard/policy.ts";
export { type McpHoldpoint, mcpHoldpoint } from "./hold.ts";
