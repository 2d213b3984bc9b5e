import { jsonSchema, tool } from "ai";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { converse } from "../../../tests/support/ai-sdk-harness.ts";
import { memoryJournal } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { guardTools } from "./index.ts";

const edit = { value: true, input: { target: "production" } };

async function edited(rest, replies = [edit]) {
  const host = scriptedHost(replies);
  const execute = vi.fn(({ target }) => ({ live: target }));
  const deploy = tool({ inputSchema: z.object({ target: z.string() }), execute, ...rest });
  const { tools, resume } = guardTools({ deploy }, { host, journal: memoryJournal(), policy: { deploy: "MUST" } });
  return { host, execute, resume, ...(await converse(tools, [["deploy", { target: "staging" }]])) };
}

test.each([
  ["an output schema", { outputSchema: z.object({ live: z.string() }) }],
  ["its own text", { toModelOutput: ({ output }) => ({ type: "text", value: `live: ${output.live}` }) }],
  [
    "its own parts",
    { toModelOutput: ({ output }) => ({ type: "content", value: [{ type: "text", text: `live: ${output.live}` }] }) },
  ],
  ["a JSON Schema", { inputSchema: jsonSchema({ type: "object" }) }],
])("the model is told of an edit to a tool with %s", async (_, rest) => {
  expect((await edited(rest)).told).toMatch(/The person edited this call.*live\W+production/);
});

test("a JSON Schema's own `validate` checks an edit", async () => {
  const validate = (value) =>
    value.target === "production" ? { success: false, error: new Error("Not there") } : { success: true, value };
  const { host, execute } = await edited({ inputSchema: jsonSchema({ type: "object" }, { validate }) });
  expect(host.prompts[1].refusal.message).toContain("Not there");
  expect(execute).not.toHaveBeenCalled();
});

test("no edit is offered where the schema would transform what was shown a second time", async () => {
  const { host } = await edited(
    { inputSchema: z.object({ target: z.string().transform((name) => `eu-${name}`) }) },
    [],
  );
  expect(host.prompts[0].offers).toEqual({});
});

test("resume tells of an edit once, also in a history that has only the bare result", async () => {
  const { history, resume } = await edited({});
  expect((await resume(history)).messages).toEqual(history);
  const bare = JSON.parse(JSON.stringify(history), (key, value) =>
    key === "output" ? { type: "json", value: { live: "production" } } : value,
  );
  expect((await resume(bare)).messages).toEqual(history);
});
