import { adapterContract } from "../../../test-support/adapter-contract.ts";

await adapterContract("an MCP server's process", new URL("../../../test-support/mcp-harness.ts", import.meta.url));
