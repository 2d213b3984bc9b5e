import { RunState, tool, webSearchTool } from "@openai/agents";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { runner, scriptedAgent } from "../../../tests/support/openai-agents-harness.ts";
import { sameAnswersForModels } from "../../../tests/support/same-answers.ts";
import { answer, memoryJournal, pending } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { guardTools } from "./index.ts";

const staging = ["deploy", { target: "staging" }];
const production = ["deploy", { target: "production" }, "call_2"];

function setUp(calls, options = {}, rest = {}) {
  const execute = vi.fn(({ target }) => `deployed to ${target}`);
  const journal = memoryJournal();
  const parameters = z.object({ target: z.string() });
  const given = [tool({ name: "deploy", description: "Deploys", parameters, execute, ...rest })];
  const { tools, resume } = guardTools(given, { journal, policy: { "*": "MUST" }, ask: true, ...options });
  const agent = scriptedAgent(tools, calls);
  return { agent, execute, journal, resume, run: (input = "Ship it.") => runner.run(agent, input) };
}

const answerIn = ({ finalOutput }) => JSON.parse(JSON.parse(finalOutput)[0]).answer;

sameAnswersForModels("OpenAI Agents, live,", async (spec, host) =>
  answerIn(await setUp([["askPerson", spec]], { host }).run()),
);

sameAnswersForModels("OpenAI Agents, resumed,", async (spec, person) => {
  const { agent, run, resume, journal } = setUp([["askPerson", spec]]);
  const first = await run();
  if (first.interruptions.length === 0) return answerIn(first);
  const state = await RunState.fromString(agent, first.state.toString());
  await answer(journal, (await resume(state)).waiting[0].ref, person);
  expect(await resume(state)).toEqual({ waiting: [] });
  return answerIn(await run(state));
});

test("resume gives each call its own decision, and the run pauses again for the rest", async () => {
  const { run, resume, journal, execute } = setUp([staging, production]);
  const { state } = await run();
  const [first, second] = (await resume(state)).waiting;
  await answer(journal, first.ref, { value: true });
  expect((await resume(state)).waiting).toEqual([second]);
  const next = await run(state);
  expect(next.interruptions.map(({ rawItem }) => rawItem.callId)).toEqual([second.callId]);
  await answer(journal, second.ref, { value: false, note: "Not on a Friday" });
  await resume(next.state);
  expect((await run(next.state)).finalOutput).toMatch(/deployed to staging.*Not on a Friday/);
  expect(execute).toHaveBeenCalledOnce();
});

test("alwaysApprove does not carry one yes to a sibling call", async () => {
  const { run, resume, journal, execute } = setUp([staging, production]);
  const { state, interruptions } = await run();
  await answer(journal, (await resume(state)).waiting[0].ref, { value: true });
  state.approve(interruptions[0], { alwaysApprove: true });
  expect((await run(state)).finalOutput).toMatch(/deployed to staging.*did not run/);
  expect(execute).toHaveBeenCalledOnce();
});

test("approving a question does not answer it", async () => {
  const { run } = setUp([["askPerson", { kind: "confirm", question: "Ship?" }]]);
  const { state, interruptions } = await run();
  state.approve(interruptions[0]);
  expect((await run(state)).finalOutput).toMatch("has not answered");
});

test("the model is told that it may not ask for a secret", async () => {
  const host = scriptedHost(["hunter2"]);
  const { run } = setUp([["askPerson", { kind: "freeText", question: "Token?", secret: true }]], { host });
  expect([(await run()).finalOutput, host.prompts]).toEqual([expect.stringContaining("secret"), []]);
});

test("arguments that are not JSON trouble nobody and run nothing", async () => {
  const { run, resume, journal, execute } = setUp([["deploy", "{"]]);
  const { state } = await run();
  expect(await resume(state)).toEqual({ waiting: [] });
  expect((await run(state)).finalOutput).toMatch(/JSON/);
  expect([await pending(journal), execute.mock.calls]).toEqual([[], []]);
});

test("a tool's own approval stands where the policy lets the call by", async () => {
  const { run, resume } = setUp([staging], { policy: { deploy: () => false } }, { needsApproval: true });
  const { state } = await run();
  await resume(state);
  expect((await run(state)).interruptions).toHaveLength(1);
});

test("a tool with an output schema words a refusal by its error function", async () => {
  const shaped = {
    outputSchema: z.object({ said: z.string() }),
    errorFunction: (_, error) => ({ said: error.message }),
  };
  const { run } = setUp([staging], { host: scriptedHost([{ value: false, note: "Later" }]) }, shaped);
  expect(JSON.parse(JSON.parse((await run()).finalOutput)[0]).said).toMatch("Their note: Later");
});

test("a guarded tool inside an agent that is a tool pauses the outer run", async () => {
  const { agent, resume, journal, execute } = setUp([staging]);
  const release = agent.asTool({
    toolName: "release",
    toolDescription: "Releases",
    runConfig: { tracingDisabled: true },
  });
  const lead = scriptedAgent([release], [["release", { input: "Ship it." }, "outer_1"]], "Lead");
  const state = await RunState.fromString(lead, (await runner.run(lead, "Go.")).state.toString());
  await answer(journal, (await resume(state)).waiting[0].ref, { value: true });
  await resume(state);
  expect((await runner.run(lead, state)).finalOutput).toMatch("deployed to staging");
  expect(execute).toHaveBeenCalledOnce();
  expect(() => guardTools([release], { journal, policy: { release: "MUST" } })).toThrow("guard its own tools");
});

test("a streamed run pauses and resumes", async () => {
  const { agent, resume, journal } = setUp([staging]);
  async function streamed(input) {
    const result = await runner.run(agent, input, { stream: true });
    for await (const _ of result);
    return result;
  }
  const { state } = await streamed("Ship it.");
  await answer(journal, (await resume(state)).waiting[0].ref, { value: true });
  await resume(state);
  expect((await streamed(state)).finalOutput).toMatch("deployed to staging");
});

test("a hosted tool cannot be held, and is refused rather than let by", () => {
  const options = { journal: memoryJournal(), policy: { "*": "MUST" } };
  expect(() => guardTools([webSearchTool()], options)).toThrow("`web_search: false`");
});

const editing = () => scriptedHost([{ value: true, input: { target: "production" } }]);

test("an edit is transformed once, and a result with a schema keeps its members", async () => {
  const parameters = z.object({ target: z.string().overwrite((name) => `eu-${name}`) });
  const rest = {
    parameters,
    outputSchema: z.object({ live: z.string() }),
    execute: ({ target }) => ({ live: target }),
  };
  const [told] = JSON.parse((await setUp([staging], { host: editing() }, rest).run()).finalOutput);
  expect(JSON.parse(told)).toEqual({ live: "eu-production", editedByPerson: expect.stringContaining("production") });
});

test("an edit leaves an image an image", async () => {
  const execute = () => ({ type: "image", image: "data:image/png;base64,AAAA" });
  const { history } = await setUp([staging], { host: editing() }, { execute }).run();
  const { output } = history.find(({ type }) => type === "function_call_result");
  expect(output).toMatchObject([{ text: expect.stringContaining("edited") }, { type: "input_image" }]);
});

test("no edit is offered for a tool with input guardrails, which would not see it", async () => {
  const host = editing();
  const inputGuardrails = [{ name: "any", run: async () => ({ behavior: { type: "allow" } }) }];
  const { run, execute } = setUp([staging], { host }, { inputGuardrails });
  await run();
  expect(host.prompts[0].offers).toEqual({});
  expect(execute).not.toHaveBeenCalled();
});

test("a tool's own needsApproval gets its arguments as its schema parses them", async () => {
  const rest = {
    parameters: z.object({ target: z.string().toLowerCase() }),
    needsApproval: async (_, { target }) => target === "prod",
  };
  const { run, execute } = setUp([["deploy", { target: "PROD" }]], { policy: { deploy: () => false } }, rest);
  expect((await run()).interruptions).toHaveLength(1);
  expect(execute).not.toHaveBeenCalled();
});
