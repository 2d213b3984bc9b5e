import { Annotation, Command, END, interrupt, MemorySaver, Send, START, StateGraph } from "@langchain/langgraph";
import { expect, test, vi } from "vitest";
import { dump, restore, thread } from "../../../tests/support/langgraph-harness.ts";
import { sameAnswers } from "../../../tests/support/same-answers.ts";
import { answer, decisions, memoryJournal, pending } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { holdNode } from "./index.ts";

const State = Annotation.Root({ log: Annotation({ reducer: (all, more) => [...all, ...more], default: () => [] }) });
const text = (question) => ({ kind: "freeText", question });
const promptsIn = (state) => state.__interrupt__.flatMap(({ value }) => value.prompts);

/** A graph of one node, which logs what `body` gives. */
function graphOf(body, { checkpointer = new MemorySaver(), route = () => "work", next = () => END, ...options } = {}) {
  const journal = options.journal ?? memoryJournal();
  const node = holdNode(async (state, ctx) => ({ log: [await body(ctx, state)] }), { ...options, journal });
  const graph = new StateGraph(State)
    .addNode("work", node)
    .addConditionalEdges(START, route)
    .addConditionalEdges("work", next)
    .compile({ checkpointer });
  const start = (config = thread) => graph.invoke({ log: [] }, config);
  return { graph, journal, checkpointer, start, resume: (resume) => graph.invoke(new Command({ resume }), thread) };
}

sameAnswers("LangGraph", async (spec, person) => {
  const { start, resume } = graphOf(async (ctx) => (await ctx.stop(spec)).value);
  const first = await start();
  if (!first.__interrupt__) return first.log[0];
  const [prompt] = promptsIn(first);
  return (await resume({ ref: prompt.ref, ...(await person(prompt, {})) })).log[0];
});

test("the node runs again from its top, and its steps do not", async () => {
  const build = vi.fn(() => "v2");
  const { start, resume } = graphOf(async (ctx) => [
    await ctx.step("build", build),
    await ctx.ask(text("Same?")),
    await ctx.ask(text("Same?")),
  ]);
  const [first] = promptsIn(await start());
  const [second] = promptsIn(await resume({ ref: first.ref, text: "one" }));
  expect(promptsIn(await resume({ ref: first.ref, text: "late" }))).toEqual([second]);
  expect((await resume({ ref: second.ref, text: "two" })).log).toEqual([["v2", "one", "two"]]);
  expect(build).toHaveBeenCalledOnce();
});

test("after a change of code, each answer stays with its own question", async () => {
  const before = graphOf(async (ctx) => [await ctx.ask(text("Name?")), await ctx.ask(text("Tag?"))]);
  const [name] = promptsIn(await before.start());
  const [tag] = promptsIn(await before.resume({ ref: name.ref, text: "api" }));
  const after = graphOf(async (ctx) => [await ctx.ask(text("Owner?")), await ctx.ask(text("Name?"))], {
    journal: before.journal,
    checkpointer: restore(dump(before.checkpointer)),
  });
  const [owner] = promptsIn(await after.resume({ ref: tag.ref, text: "v2" }));
  expect((await pending(before.journal)).map(({ question }) => question)).toEqual(["Owner?"]);
  expect((await after.resume({ ref: owner.ref, text: "ops" })).log).toEqual([["ops", "api"]]);
});

test("try/catch cannot swallow the interrupt", async () => {
  const deploy = vi.fn();
  const { start } = graphOf(async (ctx) => {
    await ctx.must({ condition: "you agree" }).catch(() => {});
    await ctx.step("deploy", deploy).catch(() => {});
    return "went on";
  });
  const state = await start();
  expect([promptsIn(state).length, state.log, deploy.mock.calls]).toEqual([1, [], []]);
});

test("a bare or a wrong reply interrupts again, and says why", async () => {
  const { start, resume } = graphOf((ctx) =>
    ctx.must({ condition: "you type it", phrase: "wipe" }).then(() => "wiped"),
  );
  const [{ ref }] = promptsIn(await start());
  for (const bare of [true, "wipe", { value: "wipe" }, { ref }]) expect((await resume(bare)).log).toEqual([]);
  const [again] = promptsIn(await resume({ ref, value: true }));
  expect(again).toMatchObject({ ref, refusal: { message: expect.stringContaining("wipe") } });
  for (let wrong = 0; wrong < 11; wrong++) await resume({ ref, text: "yes" });
  expect((await resume({ ref, text: "wipe" })).log).toEqual(["wiped"]);
});

test("parallel stops are one interrupt, answered in any order or from outside", async () => {
  const { graph, journal, start, resume } = graphOf((ctx) =>
    Promise.all(["A?", "B?", "C?"].map((q) => ctx.ask(text(q)))),
  );
  const [a, b, c] = promptsIn(await start());
  await resume([
    { ref: c.ref, text: "c", by: "ops" },
    { ref: a.ref, text: "a" },
  ]);
  await answer(journal, b.ref, { text: "b" });
  expect((await graph.invoke(null, thread)).log).toEqual([["a", "b", "c"]]);
  expect(await decisions(journal)).toContainEqual(expect.objectContaining({ value: "c", by: "ops" }));
});

test("parallel tasks and other threads share a journal without sharing answers", async () => {
  const route = () => ["eu", "us"].map((region) => new Send("work", { region }));
  const { start, resume, journal } = graphOf(async (ctx, { region }) => `${region} ${await ctx.ask(text("Tag?"))}`, {
    route,
  });
  const first = await start();
  const [eu, us] = promptsIn(first);
  const [foreign] = promptsIn(await start({ configurable: { thread_id: "other" } }));
  await resume({ ref: foreign.ref, text: "v0" });
  expect(await pending(journal)).toHaveLength(4);
  await resume({ [first.__interrupt__[1].id]: { ref: us.ref, text: "v2" } });
  expect((await resume({ ref: eu.ref, text: "v1" })).log).toEqual(["eu v1", "us v2"]);
});

test("each visit to a node asks anew, in the journal of its thread", async () => {
  const journals = { release: memoryJournal() };
  const next = ({ log }) => (log.length < 2 ? "work" : END);
  const { start, resume } = graphOf((ctx) => ctx.may({ action: "Retry" }), { next, journal: (id) => journals[id] });
  const [first] = promptsIn(await start());
  const [second] = promptsIn(await resume({ ref: first.ref, value: true }));
  expect((await resume({ ref: second.ref, value: false })).log).toEqual([true, false]);
  expect(await decisions(journals.release)).toHaveLength(2);
});

test("a check stands once a step has relied on it", async () => {
  let clean = true;
  const { start, resume } = graphOf(async (ctx) => {
    await ctx.must({ condition: "the tree is clean", check: () => clean });
    await ctx.step("edit", () => (clean = false));
    return ctx.ask(text("Message?"));
  });
  const [{ ref }] = promptsIn(await start());
  expect((await resume({ ref, text: "Bump" })).log).toEqual(["Bump"]);
});

test("a refused MUST fails the node, unless onHalt gives its update", async () => {
  const must = (ctx) => ctx.must({ id: "release-agree", condition: "you agree" });
  const no = () => scriptedHost([{ value: false, note: "Not yet" }]);
  await expect(graphOf(must, { host: no() }).start()).rejects.toMatchObject({ code: "blocked", note: "Not yet" });
  const onHalt = ({ code, note }) => ({ log: [code, note] });
  expect((await graphOf(must, { host: no(), onHalt }).start()).log).toEqual(["blocked", "Not yet"]);
  const { start, resume } = graphOf(must, { onHalt });
  expect((await resume({ ref: promptsIn(await start())[0].ref, cancel: true })).log[0]).toBe("cancelled");
});

test("a secret needs a live host, and a live host needs no checkpointer", async () => {
  const secret = async (ctx) => (await ctx.ask({ ...text("Token?"), secret: true })).length;
  await expect(graphOf(secret).start()).rejects.toThrow("the checkpointer would store it");
  expect((await graphOf(secret, { host: scriptedHost(["abc"]), checkpointer: false }).start()).log).toEqual([3]);
  await expect(graphOf((ctx) => ctx.ask(text("Tag?")), { checkpointer: false }).start()).rejects.toThrow(
    "checkpointer",
  );
});

test("a reply to a stop never reaches the node's own interrupt()", async () => {
  const { graph, start, resume } = graphOf(async (ctx) => [await ctx.ask(text("Tag?")), interrupt("Sure?")]);
  const [{ ref }] = promptsIn(await start());
  await expect(resume({ ref, text: "v2" })).rejects.toThrow("a node of its own");
  await expect(graph.invoke(null, thread)).rejects.toThrow("a node of its own");
});

test("a stop in a subgraph interrupts its parent", async () => {
  const { graph: inner } = graphOf((ctx) => ctx.ask(text("Tag?")), { checkpointer: null });
  const graph = new StateGraph(State)
    .addNode("inner", inner)
    .addEdge(START, "inner")
    .compile({ checkpointer: new MemorySaver() });
  const [{ ref }] = promptsIn(await graph.invoke({ log: [] }, thread));
  expect((await graph.invoke(new Command({ resume: { ref, text: "v2" } }), thread)).log).toEqual(["v2"]);
});

test("it needs a journal and a graph", async () => {
  expect(() => holdNode(() => {}, {})).toThrow("journal: is missing");
  await expect(holdNode(() => {}, { journal: memoryJournal() })({}, {})).rejects.toThrow("outside a graph");
});

const past = { deadline: "2020-01-01T00:00:00Z" };

test("an expired MUST halts the node even if it is caught, and any other stop may be caught", async () => {
  const catching = (spec) => (ctx) => ctx.stop({ ...spec, hold: past }).catch(({ code }) => code);
  const must = catching({ tier: "MUST", id: "ship", condition: "It is approved" });
  await expect(graphOf(must).start()).rejects.toMatchObject({ code: "expired", id: "ship" });
  expect((await graphOf(must, { onHalt: ({ code }) => ({ log: [`halted: ${code}`] }) }).start()).log).toEqual([
    "halted: expired",
  ]);
  expect((await graphOf(catching(text("Where?"))).start()).log).toEqual(["expired"]);
});

test("a resume by interrupt id leaves a sibling's own interrupt unanswered", async () => {
  const ours = holdNode(async (_, ctx) => ({ log: [await ctx.ask(text("Where?"))] }), { journal: memoryJournal() });
  const graph = new StateGraph(State)
    .addNode("ours", ours)
    .addNode("theirs", () => ({ log: [interrupt("Delete it?")] }))
    .addEdge(START, "ours")
    .addEdge(START, "theirs")
    .compile({ checkpointer: new MemorySaver() });
  const { id, value } = (await graph.invoke({}, thread)).__interrupt__.find((each) => each.value.prompts);
  const state = await graph.invoke(
    new Command({ resume: { [id]: { ref: value.prompts[0].ref, text: "eu" } } }),
    thread,
  );
  expect(state).toMatchObject({ log: ["eu"], __interrupt__: [{ value: "Delete it?" }] });
});
