import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer } from "@modelcontextprotocol/server";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";
import { mcpHoldpoint } from "./index.ts";

const holdpoint = mcpHoldpoint({ policy: { deploy: "MUST" } });
const info = { name: "deployer", version: "1.0.0" };
const inputSchema = z.object({ target: z.string() });

test("a wrapped handler fits the 2.x server, and keeps its arguments' type", () => {
  const server = new McpServer(info);
  const guarded = holdpoint.guard(server, "deploy", ({ target }: { target: string }) => ({
    content: [{ type: "text", text: target }],
  }));
  server.registerTool("deploy", { inputSchema }, guarded);
  server.registerTool(
    "release",
    { inputSchema },
    holdpoint.ask(server, "release", async (ctx, { target }) => {
      expectTypeOf(target).toEqualTypeOf<string>();
      const env = await ctx.ask({ kind: "choice", question: "Where?", options: ["eu", "us"] });
      expectTypeOf(env).toEqualTypeOf<"eu" | "us">();
      return { content: [{ type: "text", text: env }] };
    }),
  );
});

test("a wrapped handler fits the 1.x server", () => {
  const server = new OldServer(info);
  server.registerTool(
    "deploy",
    { inputSchema: { target: z.string() } },
    holdpoint.guard(server, "deploy", async ({ target }) => {
      expectTypeOf(target).toEqualTypeOf<string>();
      return { content: [{ type: "text", text: target }] };
    }),
  );
});
