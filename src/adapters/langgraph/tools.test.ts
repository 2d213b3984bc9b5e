import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { dump, opening, restore, scriptedGraph, thread } from "../../../tests/support/langgraph-harness.ts";
import { sameAnswersForModels } from "../../../tests/support/same-answers.ts";
import { answer, decisions, memoryJournal, pending } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { guardTools } from "./index.ts";

const staging = ["deploy", { target: "staging" }];
const promptsIn = (state) => state.__interrupt__.flatMap(({ value }) => value.prompts);
const toldIn = (state) => JSON.parse(state.messages.at(-1).content);

function setUp(calls, options = {}, rest = {}) {
  const deploy = vi.fn(({ target }) => `deployed to ${target}`);
  const look = vi.fn(() => "all green");
  const tools = [
    tool(deploy, { name: "deploy", schema: z.object({ target: z.string() }), ...rest }),
    tool(look, { name: "look", schema: z.object({}) }),
  ];
  const node = guardTools(tools, {
    journal: memoryJournal(),
    policy: { look: false, "*": "MUST" },
    ask: true,
    ...options,
  });
  const checkpointer = new MemorySaver();
  const graph = scriptedGraph(node, calls, checkpointer);
  const resume = (resume) => graph.invoke(new Command({ resume }), thread);
  return { deploy, look, node, checkpointer, resume, start: (config = thread) => graph.invoke(opening, config) };
}

sameAnswersForModels("LangGraph's askPerson", async (spec, host) => {
  return JSON.parse(toldIn(await setUp([["askPerson", spec]], { host }).start())[0]).answer;
});

test("a turn's calls are one interrupt, and none runs until all are decided", async () => {
  const calls = [staging, ["deploy", { target: "production" }, "call_2"], ["look", {}, "call_3"]];
  const { start, resume, deploy, look } = setUp(calls);
  const prompts = promptsIn(await start());
  const [first, second] = ["call_1", "call_2"].map((id) => prompts.find(({ spec }) => spec.key === `release/${id}`));
  expect(promptsIn(await resume({ ref: first.ref, value: true }))).toEqual([second]);
  expect([deploy.mock.calls, look.mock.calls]).toEqual([[], []]);
  const state = await resume({ ref: second.ref, value: false, note: "Not on a Friday" });
  expect(toldIn(state)).toEqual(["deployed to staging", expect.stringContaining("Not on a Friday"), "all green"]);
  expect([deploy.mock.calls.length, look.mock.calls.length]).toEqual([1, 1]);
});

test("the same call id in another thread is another call", async () => {
  const { start, deploy } = setUp([staging], { host: scriptedHost(["y"]) });
  await start();
  expect(promptsIn(await start({ configurable: { thread_id: "other" } }))).toHaveLength(1);
  expect(deploy).toHaveBeenCalledOnce();
});

test("a checkpoint that is resumed again gets the recorded content and artifact", async () => {
  const { start, resume, deploy, node, checkpointer } = setUp(
    [staging],
    {},
    { responseFormat: "content_and_artifact" },
  );
  deploy.mockReturnValue(["live", { build: 7 }]);
  const reply = { ref: promptsIn(await start())[0].ref, value: true };
  const copy = restore(dump(checkpointer));
  await resume(reply);
  const { messages } = await scriptedGraph(node, [], copy).invoke(new Command({ resume: reply }), thread);
  expect(messages.at(-2)).toMatchObject({ content: "live", artifact: { build: 7 }, tool_call_id: "call_1" });
  expect(deploy).toHaveBeenCalledOnce();
});

test("a tool that failed its node runs again only if a person says so", async () => {
  const { start, resume, deploy } = setUp([staging], { handleToolErrors: false, host: scriptedHost(["y"]) });
  deploy.mockRejectedValueOnce(new Error("registry down"));
  await expect(start()).rejects.toThrow("registry down");
  const [{ ref, input }] = promptsIn(await resume(true));
  expect([input.question, deploy.mock.calls.length]).toEqual(["Run this step again?", 1]);
  expect(toldIn(await resume({ ref, value: "rerun" }))).toEqual(["deployed to staging"]);
});

test("a tool's own interrupt() works, and is never given a reply to a held call", async () => {
  const alone = setUp([["look", {}]]);
  alone.look.mockImplementation(() => interrupt("Which branch?"));
  await alone.start();
  expect(toldIn(await alone.resume("main"))).toEqual(["main"]);

  const mixed = setUp([staging, ["look", {}, "call_2"]]);
  mixed.look.mockImplementation(() => interrupt("Which branch?"));
  const [{ ref }] = promptsIn(await mixed.start());
  await expect(mixed.resume({ ref, value: true })).rejects.toThrow("a node of its own");
});

test("nobody is asked about a tool that does not exist", async () => {
  expect(toldIn(await setUp([["wipe", {}]]).start())[0]).toMatch('"wipe" not found');
});

test.each(["v1", "v2"])("it is the tool node of a prebuilt agent, %s", async (version) => {
  const { node, deploy } = setUp([]);
  const llm = new FakeListChatModel({ responses: [] });
  const call = { name: "deploy", args: { target: "staging" }, id: "call_1" };
  const turns = [new AIMessage({ content: "", tool_calls: [call] }), new AIMessage("Done.")];
  llm._generate = async () => ({ generations: [{ text: "", message: turns.shift() }] });
  llm.bindTools = () => llm;
  const agent = createReactAgent({ llm, tools: node, checkpointer: new MemorySaver(), version });
  const [{ ref }] = promptsIn(await agent.invoke(opening, thread));
  const { messages } = await agent.invoke(new Command({ resume: { ref, value: true } }), thread);
  expect(messages.map(({ content }) => content)).toEqual(["Ship it.", "", "deployed to staging", "Done."]);
  expect(deploy).toHaveBeenCalledOnce();
});

test("a wrong policy is refused when the graph is built", () => {
  expect(() => setUp([], { policy: { deplo: "MUST" } })).toThrow("matches no tool");
  expect(() => setUp([], { journal: undefined })).toThrow("journal: is missing");
});

test("a resume value may carry an edit, which a JSON Schema checks", async () => {
  const schema = { type: "object", properties: { target: { type: "string" } } };
  const { start, resume, deploy } = setUp([staging], {}, { schema });
  const [{ ref }] = promptsIn(await start());
  expect(promptsIn(await resume({ ref, value: true, input: { target: 5 } }))[0].refusal.message).toContain("target");
  expect(toldIn(await resume({ ref, value: true, input: { target: "eu" } }))[0]).toMatch(/edited.*deployed to eu/s);
  expect(deploy).toHaveBeenCalledOnce();
});

test("an edit is told in the message that a tool's Command holds, and is stored with it", async () => {
  const { start, deploy, node, checkpointer } = setUp([staging], {
    host: scriptedHost([{ value: true, input: { target: "eu" } }]),
  });
  const messages = [new ToolMessage({ content: "done", tool_call_id: "call_1" })];
  deploy.mockReturnValue(new Command({ update: { messages } }));
  await start();
  const { values } = await scriptedGraph(node, [], restore(dump(checkpointer))).getState(thread);
  expect(values.messages.at(-2).content).toMatch(/edited.*"eu".*done/s);
});

test("a run with no thread is offered no grant", async () => {
  const host = scriptedHost([{ value: true }]);
  await scriptedGraph(setUp([], { host, policy: { deploy: "SHOULD" } }).node, [staging], false).invoke(opening);
  expect(host.prompts[0].offers).toEqual({ edit: true });
});

test("runs with no thread each ask about the same call id, also side by side", async () => {
  const host = scriptedHost([{ value: true }, { value: true }, { value: true }]);
  const { node, deploy } = setUp([], { host });
  const graph = scriptedGraph(node, [staging], false);
  await graph.invoke(opening);
  await Promise.all([graph.invoke(opening), graph.invoke(opening)]);
  expect([host.prompts.length, deploy.mock.calls.length]).toEqual([3, 3]);
});

describe("a call whose rule is relaxed while it waits", () => {
  async function paused(calls = [staging], rule = false) {
    const journal = memoryJournal();
    const rules = { deploy: "MUST", look: "MUST" };
    const policy = { deploy: () => rules.deploy, look: () => rules.look };
    const scene = setUp(calls, { journal, policy });
    const state = await scene.start();
    const prompts = promptsIn(state);
    rules.deploy = rule;
    const [ref, other] = calls.map(([name]) => prompts.find(({ spec }) => spec.call.tool === name).ref);
    return { ...scene, journal, ref, other, interruptId: state.__interrupt__[0].id };
  }

  test.each([true, { value: true }])("runs once it is resumed with %j, and waits no longer", async (given) => {
    const { resume, ref, journal } = await paused();
    expect(toldIn(await resume(given === true || { ref, ...given }))).toEqual(["deployed to staging"]);
    expect(await pending(journal)).toEqual([]);
  });

  test("does not run after a no in the journal", async () => {
    const { resume, ref, journal, deploy } = await paused();
    await answer(journal, ref, { value: false, note: "Not today" });
    expect([toldIn(await resume(true)), deploy.mock.calls]).toEqual([[expect.stringContaining("Not today")], []]);
  });

  test.each([false, "no", { value: false }])("does not run after %j, which names no request", async (given) => {
    const { resume, journal, deploy, interruptId } = await paused();
    expect(toldIn(await resume({ [interruptId]: given }))).toEqual([expect.stringContaining("the policy changed")]);
    expect([deploy.mock.calls, await decisions(journal)]).toEqual([[], []]);
  });

  test.each([false, "SHOULD"])("to %j does not run after a no that resumes the graph, and records it", async (rule) => {
    const { resume, ref, journal, deploy } = await paused([staging], rule);
    const state = await resume({ ref, value: false, note: "Not today", by: "ops" });
    expect([toldIn(state), deploy.mock.calls]).toEqual([[expect.stringContaining("Not today")], []]);
    expect(await decisions(journal)).toMatchObject([{ ref, value: false, by: "ops" }]);
  });

  test.each([{ text: "hmm, rather not" }, { value: true, input: { target: "canary" } }])(
    "does not run after %j, though another call makes the graph pause again",
    async (given) => {
      const { resume, ref, other, deploy } = await paused([staging, ["look", {}, "call_2"]]);
      expect(promptsIn(await resume({ ref, ...given }))).toMatchObject([{ ref: other }]);
      const told = toldIn(await resume({ ref: other, value: true }));
      expect([told, deploy.mock.calls]).toEqual([[expect.stringContaining("the policy changed"), "all green"], []]);
    },
  );

  test("is not mistaken for a later call that has its id and arguments", async () => {
    const { resume, ref, node, journal, deploy } = await paused();
    await resume({ ref, value: false });
    const before = await journal.read(0);
    const later = await scriptedGraph(node, [staging]).invoke(opening, thread);
    expect([toldIn(later), await journal.read(0)]).toEqual([["deployed to staging"], before]);
    expect(deploy).toHaveBeenCalledOnce();
  });
});
