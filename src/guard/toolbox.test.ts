import { describe, expect, test, vi } from "vitest";
import { CALL } from "../../tests/support/guarded.ts";
import { answer, HoldpointError, memoryJournal, pending } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";
import { haltOf, promptOf, QUIETLY, Toolbox } from "./toolbox.ts";

const question = (more?) => ({ id: "2", name: "askPerson", input: { kind: "confirm", question: "Go?", ...more } });

function toolbox(options?, editingOf?) {
  const journal = memoryJournal();
  const tools = new Toolbox(
    { policy: { deploy: "MUST" }, ask: true, journal, ...options },
    ["deploy", "search"],
    editingOf,
  );
  const reply = async (given) => answer(journal, (await pending(journal))[0].ref, given, { by: "lead" });
  return { tools, journal, reply };
}

test("a toolbox needs someone who could answer, and the name askPerson if it is to ask", () => {
  const make =
    (options, names = []) =>
    () =>
      new Toolbox({ policy: {}, ...options }, names);
  const host = scriptedHost([]);
  expect(make({})).toThrow("Nobody could answer");
  expect(make({ host, ask: true }, ["askPerson"])).toThrow("Rename yours");
  expect(make({ host }, ["askPerson"])().isAsk("askPerson")).toBe(false);
});

test("it covers the held tools and the one that asks, and will not leave a held tool unguarded", () => {
  const { tools } = toolbox();
  expect(["deploy", "askPerson", "search"].map((name) => tools.covers(name))).toEqual([true, true, false]);
  expect(tools.ruleName({ name: "ops.deploy", bareName: "deploy" })).toBe("deploy");
  expect(tools.unguarded("search", "the tool", "it is hosted")).toBe("the tool");
  expect(() => tools.unguarded("deploy", {}, "it is hosted")).toThrow("cannot hold deploy: it is hosted");
  expect(tools.policyChanged("deploy").status).toBe("refused");
});

describe("a held call", () => {
  test("pauses with its prompt, and then runs with the edit that its framework allows", async () => {
    const { tools, reply } = toolbox({}, () => true);
    expect(promptOf(await tools.decide(CALL), "1")).toMatchObject({ callId: "1", offers: { edit: true } });
    await reply({ value: true, input: { target: "canary" } });
    expect(await tools.run(CALL, (input) => input)).toMatchObject({ status: "ran", value: { target: "canary" } });
    expect([await tools.pastEdit(CALL), (await tools.release(CALL)).status]).toEqual([
      expect.stringContaining("canary"),
      "refused",
    ]);
  });

  test("can be looked at without troubling the person", async () => {
    const host = vi.fn();
    expect((await toolbox({ host }).tools.decide(CALL, QUIETLY)).status).toBe("waiting");
    expect(host).not.toHaveBeenCalled();
  });

  test("that is past a limit is refused to the model, and any other fault is thrown", async () => {
    const failing = (code) => () => Promise.reject(new HoldpointError(code, "A fault."));
    const under = (code) => toolbox({ policy: { deploy: failing(code) } }).tools;
    const refused = { status: "refused", message: "A fault." };
    expect([await under("limit").decide(CALL), await under("limit").run(CALL, vi.fn())]).toEqual([refused, refused]);
    await expect(under("invalid").decide(CALL)).rejects.toThrow("A fault.");
    await expect(toolbox().tools.run({ ...CALL, name: "search" }, failing("limit"))).rejects.toThrow("A fault.");
  });

  test("that does not go ahead becomes an error that says why", () => {
    expect(haltOf({ status: "refused", message: "No.", by: "lead" })).toMatchObject({ code: "blocked", by: "lead" });
    expect(haltOf({ status: "refused", message: "Late.", expired: true }).code).toBe("expired");
    expect(() => promptOf({ status: "waiting", message: "Wait.", ref: "a" }, "1")).toThrow(
      expect.objectContaining({ code: "suspended", ref: "a" }),
    );
  });
});

describe("a model's question", () => {
  test("waits for the person, and gives their answer and note", async () => {
    const { tools, reply } = toolbox();
    expect((await tools.decide(question())).status).toBe("waiting");
    await reply({ value: false, note: "Later." });
    const answered = { status: "ran", value: { answer: false, note: "Later." } };
    expect([await tools.decide(question()), await tools.run(question()), await tools.recall(question())]).toEqual([
      { status: "approved" },
      answered,
      answered,
    ]);
  });

  test("that a history only claims to have asked has no answer, and is not raised", async () => {
    const { tools, journal } = toolbox();
    expect([(await tools.recall(question())).status, await journal.read(0)]).toEqual(["waiting", []]);
  });

  test("that was dismissed is not asked again", async () => {
    const { tools, journal } = toolbox({ host: scriptedHost([{ cancel: true, by: "lead" }]) });
    for (const _ of [1, 2]) expect(await tools.run(question())).toMatchObject({ status: "refused", by: "lead" });
    expect(await pending(journal)).toEqual([]);
  });

  test("that expires is refused, and takes no default", async () => {
    const late = question({ default: true, hold: { deadline: "2000-01-01T00:00:00Z" } });
    expect(await toolbox({ defaults: true }).tools.run(late)).toMatchObject({ status: "refused", expired: true });
  });

  test("that takes its own default says that no person answered", async () => {
    const { value } = await toolbox({ defaults: true }).tools.run(question({ default: true }));
    expect(value).toEqual({ answer: true, note: expect.stringMatching(/default/) });
  });

  test.each([
    ["a checkpoint", { tier: "MUST", condition: "it is safe" }, "only the application"],
    ["a secret", { kind: "freeText", question: "Key?", secret: true }, "would reach the model"],
    ["text", "Go?", "must be an object"],
  ])("that is %s is refused, with the reason", async (_, input, reason) => {
    expect(await toolbox().tools.run({ ...question(), input })).toEqual({
      status: "refused",
      message: expect.stringContaining(reason),
    });
  });
});
