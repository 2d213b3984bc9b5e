// @module-tag long
import { tool as langchainTool } from "@langchain/core/tools";
import { Annotation, START, StateGraph } from "@langchain/langgraph";
import { tool as openaiTool } from "@openai/agents";
import { tool as aiTool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as aiSdk from "../src/adapters/ai-sdk/index.ts";
import { askUserQuestionHost, canUseTool, preToolUse } from "../src/adapters/claude/index.ts";
import * as langgraph from "../src/adapters/langgraph/index.ts";
import { mcpHoldpoint } from "../src/adapters/mcp/index.ts";
import * as openai from "../src/adapters/openai-agents/index.ts";
import { Guard } from "../src/guard/guard.ts";
import { createHoldpoint, memoryJournal, run } from "../src/index.ts";
import { converse } from "./support/ai-sdk-harness.ts";
import { QUESTIONS } from "./support/claude-payloads.ts";
import { opening, scriptedGraph } from "./support/langgraph-harness.ts";
import { textOf } from "./support/mcp-client.ts";
import { connect, PAIRS, said } from "./support/mcp-server.ts";
import { runner, scriptedAgent } from "./support/openai-agents-harness.ts";
import { soak } from "./support/soak.ts";

const policy = { deploy: "MUST" };
const schema = z.object({ target: z.string() });
const input = { target: "staging" };
const deploy = () => "deployed";
const confirm = { kind: "confirm", question: "Deploy?" };

/** Each sets an adapter up, and gives a function that takes one call through it, and says what came of that. */
const ADAPTERS = {
  ctx(options) {
    const ctx = createHoldpoint(options);
    return async (key) => (await ctx.ask({ ...confirm, key })) && ctx.step("deploy", deploy, { key });
  },
  run: (options) => async (key) =>
    (await run(async (ctx) => (await ctx.ask({ ...confirm, key })) && deploy(), options)).value,
  "the guard"(options) {
    const guard = new Guard({ ...options, policy });
    return async (id) => (await guard.run({ id, name: "deploy", input }, deploy, { signal: options.signal })).value;
  },
  "the Claude hook"(options) {
    const [hook] = preToolUse({ ...options, policy }).hooks;
    return async (id) => {
      const event = { hook_event_name: "PreToolUse", tool_name: "deploy", tool_input: input, tool_use_id: id };
      const { hookSpecificOutput } = await hook(event, id, { signal: options.signal });
      return hookSpecificOutput.permissionDecision === "allow" && deploy();
    };
  },
  "Claude's canUseTool"(options) {
    const decide = canUseTool({
      ...options,
      host: (...given) => options.host(...given).then(() => ({ text: "SQLite" })),
    });
    return async (toolUseID) => {
      const questions = QUESTIONS.questions.slice(0, 1);
      const { behavior } = await decide("AskUserQuestion", { questions }, { toolUseID, signal: options.signal });
      return behavior === "allow" && deploy();
    };
  },
  "the AI SDK"(options) {
    const { tools } = aiSdk.guardTools(
      { deploy: aiTool({ inputSchema: schema, execute: deploy }) },
      { ...options, policy },
    );
    return async (id) => (await converse(tools, [["deploy", input, id]])).told;
  },
  "OpenAI Agents"(options) {
    const given = openaiTool({ name: "deploy", description: "Deploys", parameters: schema, execute: deploy });
    const { tools } = openai.guardTools([given], { ...options, policy });
    return async (id) => (await runner.run(scriptedAgent(tools, [["deploy", input, id]]), "Ship it.")).finalOutput;
  },
  "LangGraph's tools"(options) {
    const tools = langgraph.guardTools([langchainTool(deploy, { name: "deploy", schema })], { ...options, policy });
    return async (id) =>
      (await scriptedGraph(tools, [["deploy", input, id]], false).invoke(opening)).messages.at(-1).content;
  },
  "a LangGraph node"(options) {
    const node = langgraph.holdNode(async (_, ctx) => ({ told: (await ctx.ask(confirm)) && deploy() }), options);
    const graph = new StateGraph(Annotation.Root({ told: Annotation() }))
      .addNode("ask", node)
      .addEdge(START, "ask")
      .compile();
    return async (id) => (await graph.invoke({ told: "" }, { configurable: { thread_id: id } })).told;
  },
};

function watchingHost(watch) {
  return async (prompt, { signal }) => {
    watch(prompt, prompt.spec, signal);
    return { value: true };
  };
}

describe.each(Object.keys(ADAPTERS))("%s", (name) => {
  test("keeps nothing of a call that has ended", () =>
    soak((signal, watch) => {
      const call = ADAPTERS[name]({ signal, journal: memoryJournal(), host: watchingHost(watch) });
      return async (round) => expect(await call(`call_${round}`)).toContain("deployed");
    }));

  test("is collected with its journal, though its signal lives on", () =>
    soak((signal, watch) => async () => {
      const journal = memoryJournal();
      watch(journal);
      expect(await ADAPTERS[name]({ signal, journal, host: watchingHost(watch) })("call")).toContain("deployed");
    }));
});

test("the host for Claude's cards keeps nothing of a prompt that has ended", () =>
  soak((signal, watch) => {
    async function ask(cards, context) {
      watch(cards, context.signal);
      return { answers: { [cards.questions[0].question]: "Yes" } };
    }
    const ctx = createHoldpoint({ signal, host: askUserQuestionHost({ ask, text: async () => undefined }) });
    return async () => expect(await ctx.ask(confirm)).toBe(true);
  }));

test.each(PAIRS)("a %s MCP server with a client of %s keeps nothing of a call that has ended", (...pair) =>
  soak(async (signal, watch) => {
    const holdpoint = mcpHoldpoint({ signal, policy });
    async function handler(ctx, given) {
      watch(ctx, given);
      return said((await ctx.ask(confirm)) && deploy());
    }
    const person = () => ({ action: "accept", content: { answer: "yes" } });
    const { call } = await connect(pair, (server) => holdpoint.ask(server, "deploy", handler), { person });
    return async (round) => expect(textOf(await call("deploy", { target: round % 2 }))).toContain("deployed");
  }),
);
