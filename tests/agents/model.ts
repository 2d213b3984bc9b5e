// A model on loopback that makes the calls in its script, one a turn, in the streaming format of each provider.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** `input` is text for a tool that takes no JSON. The model runs `first`, and waits for it, before it makes the call. */
export interface ScriptedCall {
  tool: string;
  input: unknown;
  first?(): unknown;
}

const PROVIDERS = [
  {
    route: /^\/v1\/messages(?:\?|$)/,
    results: ({ messages }) => messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result"),
    reply(call, turn) {
      const usage = { input_tokens: 1, output_tokens: 1 };
      const [content_block, delta] = call
        ? [
            { type: "tool_use", id: `toolu_${turn}`, name: call.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
          ]
        : [
            { type: "text", text: "" },
            { type: "text_delta", text: "Finished." },
          ];
      return [
        {
          type: "message_start",
          message: { id: `msg_${turn}`, role: "assistant", model: "scripted", content: [], usage },
        },
        { type: "content_block_start", index: 0, content_block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ];
    },
  },
  {
    route: /^\/v1\/responses$/,
    results: ({ input }) => input.filter(({ type }) => /_output$/.test(type)),
    reply(call, turn) {
      const named = { call_id: `call_${turn}`, name: call?.tool };
      let item: object = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Finished." }] };
      if (typeof call?.input === "string") item = { type: "custom_tool_call", ...named, input: call.input };
      else if (call) item = { type: "function_call", ...named, arguments: JSON.stringify(call.input) };
      const response = { id: `response_${turn}` };
      return [
        { type: "response.created", response },
        { type: "response.output_item.done", item },
        { type: "response.completed", response },
      ];
    },
  },
  {
    route: /:streamGenerateContent/,
    results: ({ contents }) => contents.flatMap(({ parts }) => parts).filter((part) => "functionResponse" in part),
    reply(call) {
      const parts = [call ? { functionCall: { name: call.tool, args: call.input } } : { text: "Finished." }];
      return [{ candidates: [{ finishReason: "STOP", content: { role: "model", parts } }] }];
    },
  },
];

export async function scriptedModel(script: ScriptedCall[]) {
  const model = {
    url: "",
    /** The result of each call so far, as JSON text. */
    results: [] as string[],
    /** The whole of the last request that was part of the conversation. */
    heard: "",
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const provider = PROVIDERS.find(({ route }) => route.test(request.url as string));
    const body = await json(request).catch(() => undefined);
    if (!provider || !body) return void response.writeHead(404).end();
    // An agent also asks for titles and the like, and offers no tools then.
    const results = body.tools?.length > 0 ? provider.results(body) : undefined;
    if (results)
      Object.assign(model, { results: results.map((each) => JSON.stringify(each)), heard: JSON.stringify(body) });
    const call = results && script[results.length];
    await call?.first?.();
    response.setHeader("content-type", "text/event-stream");
    for (const event of provider.reply(call, results?.length ?? 0)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
