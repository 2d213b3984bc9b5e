import { generateText, pruneMessages, stepCountIs, streamText, tool } from "ai";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { converse, opening, scriptedModel, withBareYes } from "../../../tests/support/ai-sdk-harness.ts";
import { answer, memoryJournal, pending } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { guardTools } from "./index.ts";

const staging = ["deploy", { target: "staging" }];
const more = { role: "user", content: "And hurry." };
const pruned = (messages) => [...pruneMessages({ messages, toolCalls: "all" }), more];

function agent(options = {}, rest = {}) {
  const execute = vi.fn(({ target }) => `deployed to ${target}`);
  const { journal = memoryJournal() } = options;
  const given = { deploy: tool({ inputSchema: z.object({ target: z.string() }), execute, ...rest }) };
  return { execute, journal, ...guardTools(given, { journal, policy: { "*": "MUST" }, ask: true, ...options }) };
}

async function answered({ journal, resume }, history, reply) {
  await answer(journal, (await resume(history)).waiting[0].ref, reply);
  return (await resume(history)).messages;
}

test("a call id that comes again after pruning pauses again, and then runs once", async () => {
  const guarded = agent();
  let history = opening;
  for (const runs of [1, 2]) {
    const turn = await converse(guarded.tools, [staging], history);
    expect(turn.paused).toBe(true);
    const messages = await answered(guarded, turn.history, { value: true });
    await converse(guarded.tools, [], messages);
    history = pruned((await converse(guarded.tools, [], messages)).history);
    expect(guarded.execute).toHaveBeenCalledTimes(runs);
  }
});

test("a question whose id comes again after pruning is asked again", async () => {
  const { tools, resume } = agent({ host: scriptedHost([{ value: true }, { value: false }]) });
  const question = ["askPerson", { kind: "confirm", question: "Sure?" }];
  const { history, told } = await converse(tools, [question], pruned((await converse(tools, [question])).history));
  expect(JSON.parse(told)[0].value).toEqual({ answer: false });
  expect((await resume(history)).messages).toEqual(history);
});

test("a streamed call is asked about once, and its edit is told", async () => {
  const { tools } = agent({ host: scriptedHost([{ value: true, input: { target: "eu" } }]) });
  const { text } = streamText({ model: scriptedModel([staging]), tools, messages: opening, stopWhen: stepCountIs(3) });
  expect(await text).toMatch(/edited.*deployed to eu/);
});

test.each([
  [true, "deployed to staging"],
  [false, "refused"],
])("a message written while a call waits is kept, when the answer is %s", async (value, expected) => {
  const guarded = agent();
  const { history } = await converse(guarded.tools, [staging]);
  const turn = await converse(guarded.tools, [], await answered(guarded, [...history, more], { value }));
  expect(turn.told).toContain(expected);
  expect(turn.history).toContainEqual(more);
});

test("so is one written after the client's own approval", async () => {
  const guarded = agent();
  const { history } = await converse(guarded.tools, [staging]);
  const messages = await answered(guarded, [...withBareYes(history), more], { value: true });
  expect((await converse(guarded.tools, [], messages)).told).toContain("deployed to staging");
});

test.each([false, () => false])(
  "a call goes on if its rule becomes %s while it waits, unless it was refused",
  async (rule) => {
    for (const [reply, expected] of [
      [undefined, "deployed to staging"],
      [{ value: false }, "refused"],
    ]) {
      const strict = agent();
      const { history } = await converse(strict.tools, [staging]);
      if (reply) await answered(strict, history, reply);
      const { tools, resume, journal } = agent({ journal: strict.journal, policy: { deploy: rule } });
      expect((await converse(tools, [], (await resume(history)).messages)).told).toContain(expected);
      expect(await pending(journal)).toEqual([]);
    }
  },
);

test("a replay that the tool's toModelOutput cannot read is given as it is", async () => {
  const toModelOutput = ({ output }) => ({ type: "text", value: output.at.toISOString() });
  for (const [result, expected] of [
    [{ image: new Uint8Array(1) }, "already made"],
    [{}, "1970"],
  ]) {
    const guarded = agent({}, { execute: () => ({ ...result, at: new Date(0) }), toModelOutput });
    const messages = await answered(guarded, (await converse(guarded.tools, [staging])).history, { value: true });
    await converse(guarded.tools, [], messages);
    expect((await converse(guarded.tools, [], messages)).told).toContain(expected);
  }
});

const remote = [
  ...opening,
  {
    role: "assistant",
    content: [
      {
        type: "tool-call",
        toolCallId: "call_1",
        toolName: "mcp.drop",
        input: { table: "users" },
        providerExecuted: true,
      },
      { type: "tool-approval-request", approvalId: "approval_1", toolCallId: "call_1" },
    ],
  },
];

test.each([
  [true, remote],
  [false, remote],
  [false, withBareYes(remote)],
])("the journal's %s reaches a provider that runs the tool itself", async (value, history) => {
  const guarded = agent();
  expect((await guarded.resume(history)).waiting[0].offers).toEqual({});
  const model = scriptedModel();
  await generateText({ model, tools: guarded.tools, messages: await answered(guarded, history, { value }) });
  const sent = model.doGenerateCalls[0].prompt.at(-1).content.filter(({ type }) => type === "tool-approval-response");
  expect(sent).toMatchObject([{ approvalId: "approval_1", approved: value }]);
});

/** An approved call whose first attempt is still running, and the history from before it started. */
async function midCall() {
  const guarded = agent();
  let finish: (result: string) => void;
  guarded.execute.mockImplementationOnce(() => new Promise((resolve) => (finish = resolve)));
  const { history } = await converse(guarded.tools, [staging]);
  void converse(guarded.tools, [], await answered(guarded, history, { value: true }));
  await vi.waitFor(() => expect(guarded.execute).toHaveBeenCalled(), 30_000);
  // Another process has the same records, and cannot know whether that attempt is alive.
  const journal = memoryJournal();
  for (const record of await guarded.journal.read(0)) await journal.append(record);
  return { guarded, history, finish, elsewhere: agent({ journal }) };
}

test("resume waits for a call that is running here, and the model then gets its result", async () => {
  const { guarded, history, finish } = await midCall();
  const resumed = guarded.resume(history);
  await guarded.resume(opening);
  finish("deployed at last");
  const { messages, waiting } = await resumed;
  expect(waiting).toEqual([]);
  expect((await converse(guarded.tools, [], messages)).told).toMatch(/deployed at last/);
  expect(guarded.execute).toHaveBeenCalledTimes(1);
});

test.each([
  ["rerun", /deployed to staging/, 1],
  ["skip", /already made/, 0],
  ["stop", /may have done its work. The person chose not/, 0],
])("resume asks about a call that was cut off, and then obeys %s", async (value, told, runs) => {
  for (const sent of [(history) => history, withBareYes]) {
    const { elsewhere, history } = await midCall();
    expect((await elsewhere.resume(sent(history))).waiting).toMatchObject([
      { view: { title: 'Run deploy (target: "staging")' }, input: { question: "Run this step again?" } },
    ]);
    const messages = await answered(elsewhere, sent(history), { value });
    expect((await converse(elsewhere.tools, [], messages)).told).toMatch(told);
    expect(elsewhere.execute).toHaveBeenCalledTimes(runs);
  }
});

test("without resume, the model is not told that a call which was cut off did not run", async () => {
  const { elsewhere, history } = await midCall();
  expect((await converse(elsewhere.tools, [], withBareYes(history))).told).toMatch(/may have done its work. Do not/);
  expect(elsewhere.execute).not.toHaveBeenCalled();
});
