// @module-tag long
import { adapterContract } from "../../../tests/support/adapter-contract.ts";

await adapterContract("an MCP server on HTTP", new URL("../../../tests/support/mcp-http-harness.ts", import.meta.url));
