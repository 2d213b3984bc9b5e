import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { type ClientSetup, newClient } from "./mcp-client.ts";

/** A server's SDK, and a client that can talk to it. */
export const PAIRS = [
  ["1.x", "1.x"],
  ["1.x", "2.x on 2025"],
  ["2.x", "1.x"],
  ["2.x", "2.x on 2025"],
  ["2.x", "2.x on 2026"],
] as const;

export const said = (value) => ({ content: [{ type: "text", text: JSON.stringify(value ?? null) }] });

/** Joins a real client, in memory, to a real server whose one tool, `deploy`, has the handler that `wrap` gives. */
export async function connect([sdk, kind], wrap, setup?: ClientSetup) {
  function build() {
    const server = new (sdk === "1.x" ? OldServer : McpServer)({ name: "deployer", version: "1.0.0" });
    server.registerTool("deploy", { inputSchema: z.looseObject({}) }, wrap(server));
    return server;
  }
  const [near, far] = InMemoryTransport.createLinkedPair();
  if (sdk === "1.x") await build().connect(far);
  else serveStdio(build, { transport: far });
  const session = newClient(kind, setup);
  await session.client.connect(near);
  onTestFinished(() => session.client.close());
  return session;
}
