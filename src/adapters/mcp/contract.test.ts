// @module-tag long
import { adapterContract } from "../../../tests/support/adapter-contract.ts";

await adapterContract("an MCP server's process", new URL("../../../tests/support/mcp-harness.ts", import.meta.url));
