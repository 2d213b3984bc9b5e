import { createServer } from "node:http";
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { startAgent } from "./sdk-query.ts";

/** One reply of the Messages API, as its stream of events: a call to a tool, or else the end of the turn. */
function eventsOf(call?: [name: string, input: unknown]) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id: "toolu_1", name: call[0], input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call[1]) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Finished." },
      ];
  return [
    {
      type: "message_start",
      message: { id: crypto.randomUUID(), role: "assistant", model: "scripted", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

/** Runs the SDK's real agent in `dir`, with a model on loopback that makes one call. Gives what the model then read. */
export async function runAgent(dir: string, call: [name: string, input: unknown], options: Options) {
  let told = "";
  const server = createServer(async (request, response) => {
    const { messages = [], tools } = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
    const called = messages.findIndex(({ role }) => role === "assistant");
    if (called >= 0) told = JSON.stringify(messages.slice(called + 1));
    response.writeHead(200, { "content-type": "text/event-stream" });
    const events = eventsOf(tools?.length && called < 0 ? call : undefined);
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const env = {
    PATH: process.env.PATH,
    HOME: dir,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    ANTHROPIC_API_KEY: "unused",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  try {
    for await (const _ of startAgent({ cwd: dir, env, ...options }));
    return told;
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
