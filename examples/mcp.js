// An MCP server whose tools stop for a person, and a client that puts its forms to you. It needs no model and no key.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { mcpHoldpoint } from "holdpoint/mcp";
import { z } from "zod";

const holdpoint = mcpHoldpoint({ policy: { deploy: "MUST" } });
const say = (text) => ({ content: [{ type: "text", text }] });

function createServer() {
  const server = new McpServer({ name: "deployer", version: "1.0.0" });
  const pickTarget = holdpoint.ask(server, "pick_target", async (ctx) =>
    say(await ctx.ask({ kind: "choice", question: "Deploy where?", options: ["staging", "production"] })),
  );
  const deploy = holdpoint.guard(server, "deploy", ({ target }) => say(`Deployed to ${target}.`));
  server.registerTool("pick_target", { description: "Asks where to deploy" }, pickTarget);
  server.registerTool("deploy", { inputSchema: z.object({ target: z.string() }) }, deploy);
  return server;
}

// A real server stops at `serveStdio(createServer)`. The rest stands in for a client and its model.
const [near, far] = InMemoryTransport.createLinkedPair();
serveStdio(createServer, { transport: far });

const keyboard = createInterface({ input: process.stdin });
const lines = keyboard[Symbol.asyncIterator]();
const client = new Client(
  { name: "example", version: "1.0.0" },
  { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "auto" } },
);
client.setRequestHandler("elicitation/create", async ({ params }) => {
  console.log(`\n${params.message}\n\nType ${params.requestedSchema.properties.answer.enum.join(" or ")}:`);
  const { value, done } = await lines.next();
  return done ? { action: "cancel" } : { action: "accept", content: { answer: value } };
});
await client.connect(near);

let result = await client.callTool({ name: "pick_target" });
if (!result.isError) result = await client.callTool({ name: "deploy", arguments: { target: result.content[0].text } });
console.log(`\n${result.content[0].text}`);
keyboard.close();
await client.close();
