export type { ToolPolicy } from "../tools/policy.ts";
export { type McpHoldpoint, mcpHoldpoint } from "./hold.ts";
