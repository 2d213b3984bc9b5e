import { describe, expect, test, vi } from "vitest";
import { answer, decisions, memoryJournal, pending, render, withdraw } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";
import { Guard } from "./guard.ts";

const call = { id: "call_1", name: "deleteFile", input: { path: "notes.txt" } };
const yes = { value: true };

function guarding(policy, replies = [], options = {}) {
  const host = scriptedHost(replies);
  const journal = memoryJournal();
  return { host, journal, work: vi.fn(() => "deleted"), guard: new Guard({ policy, host, journal, ...options }) };
}

async function shown(input) {
  const { guard, host } = guarding({ "*": "MAY" });
  await guard.decide({ ...call, input });
  return render(host.prompts[0].spec, { format: "plain", width: 200 });
}

test("the model is not told that a person refused a call whose request was withdrawn", async () => {
  const { guard, journal } = guarding({ deleteFile: "MUST" }, [], { wait: true });
  const waiting = guard.decide(call);
  await withdraw(
    journal,
    await vi.waitFor(async () => (await pending(journal))[0].ref, { timeout: 30_000, interval: 1 }),
    { note: "Too late." },
  );
  const message = expect.stringMatching(/was withdrawn unanswered.*Too late\./);
  expect([await waiting, await guard.decide(call)]).toMatchObject([{ message }, { status: "refused", message }]);
});

describe("a policy", () => {
  test("may depend on the arguments", async () => {
    const { guard } = guarding({ deleteFile: async ({ path }) => (path.startsWith("tmp/") ? false : "MUST") });
    expect((await guard.decide({ ...call, input: { path: "tmp/a" } })).status).toBe("free");
    expect((await guard.decide(call)).prompt.spec).toMatchObject({
      tier: "MUST",
      id: "tool-delete-file",
      key: "call_1",
    });
  });

  test.each([
    ["gives nothing", () => {}, /policy.deleteFile: must give .* not undefined/],
    ["gives true", () => true, /not true/],
    ["throws", () => JSON.parse("{"), /JSON/],
    ["gives a menu", () => ({ tier: "SHOULD", options: [true, false] }), /policy.deleteFile.options: cannot be set/],
    ["hides the arguments", () => ({ tier: "MUST", volatile: ["blocks"] }), /volatile: cannot be set/],
    ["misspells a field", () => ({ tier: "MUST", phrse: "delete" }), /Did you mean "phrase"/],
    ["gives a SHOULD a phrase", () => ({ tier: "SHOULD", phrase: "delete" }), /phrase: holds only a MUST/],
    ["gives no tier", () => ({ phrase: "delete" }), /policy.deleteFile.tier: is missing/],
  ])("runs nothing if its function %s", async (_, deleteFile, message) => {
    const { guard, work } = guarding({ deleteFile }, [yes]);
    await expect(guard.run(call, work)).rejects.toThrow(message);
    expect(work).not.toHaveBeenCalled();
  });

  test("is refused at once if it is wrong", () => {
    expect(() => new Guard({ policy: { delteFile: "MUST" } }, ["deleteFile"])).toThrow(
      "policy.delteFile: matches no tool. The tools are deleteFile.",
    );
    expect(() => new Guard({ policy: { deleteFile: "always" } })).toThrow('not "always"');
    expect(() => new Guard({ policy: { deleteFile: undefined } })).toThrow("not undefined");
    expect(() => new Guard({})).toThrow("policy: must map tool names");
    expect(() => new Guard({ policy: {}, locale: "de" })).toThrow("locale");
  });

  test.each([
    [{ tier: "MUST", phrse: "delete" }, {}, /^policy.deleteFile.phrse: .* Did you mean "phrase"/],
    [{ tier: "MAY", check: () => false }, {}, /^policy.deleteFile.check: holds only a MUST/],
    [{ id: "cleanup", phrase: "go" }, { registry: { cleanup: { tier: "SHOULD" } } }, /phrase: holds only a MUST/],
    [{ phrase: "delete" }, {}, /^policy.deleteFile.tier: is missing/],
    [{ tier: "MUST", approvers: ["lead"] }, { strict: true }, /^policy.deleteFile.approvers: .* hold.approvers/],
    [{ tier: "MAY", hold: { quorum: 2 } }, {}, /^policy.deleteFile.hold.quorum: is only for a MUST/],
  ])("is refused before any call if its rule is %j", (deleteFile, options, message) => {
    expect(() => guarding({ deleteFile }, [], options)).toThrow(message);
  });

  test.each(["constructor", "__proto__", "工具"])("takes %s as just a name", async (name) => {
    expect((await guarding({}).guard.decide({ ...call, name })).status).toBe("free");
    expect((await guarding({ "*": "MUST" }).guard.decide({ ...call, name })).status).toBe("waiting");
  });
});

describe("a registry", () => {
  const registry = [{ id: "tool-delete-file", tier: "MUST", description: "Deleting files" }];

  test("holds a tool that the policy does not name, whatever the rest may do", async () => {
    const { prompt } = await guarding({ "*": false }, [], { registry }).guard.decide(call);
    expect(prompt.view).toMatchObject({ icon: "MUST", title: 'Run deleteFile (path: "notes.txt")' });
    expect(prompt.view.sections[0][0].text).toBe("Deleting files");
  });

  test("supplies the tier for an id", async () => {
    const { guard } = guarding({ deleteFile: { id: "cleanup" } }, [], { registry: { cleanup: { tier: "MAY" } } });
    expect((await guard.decide(call)).prompt.spec.tier).toBe("MAY");
  });

  test("refuses another tier, an unregistered tool, and a check that was left out", async () => {
    await expect(guarding({ deleteFile: "MAY" }, [], { registry }).guard.decide(call)).rejects.toThrow(
      "registered as MUST",
    );
    await expect(guarding({ "*": "MAY" }, [], { registry: [] }).guard.decide(call)).rejects.toThrow(
      "not in the registry",
    );
    const checked = { registry: [{ ...registry[0], requires: ["check"] }] };
    await expect(guarding({}, [yes], checked).guard.decide(call)).rejects.toThrow("has check, but none was given");
  });
});

describe("the person", () => {
  test("sees every argument under its own name", async () => {
    const text = await shown({ dry_run: false, "a b": null, script: "cd /\nrm -r x", nested: { ids: [1, "1"] } });
    expect(text).toMatch(/"a b":\s+null\s+dry_run:\s+false\s+nested:\s+\{ids: \[1, "1"\]\}/);
    expect(text).toMatch(/script:\s+"cd \/\\n\n\s+rm -r x"/);
  });

  test("can tell any two values apart", async () => {
    const values = [
      1,
      "1",
      1n,
      [1],
      null,
      "null",
      "",
      " ",
      "a",
      "\x1b[8ma",
      "a\u202e",
      "a\n",
      "a\\n",
      {},
      [],
      Number.NaN,
    ];
    values.push(new Date(0), new Date(0).toJSON(), new Set([1]), new Map([[1, 2]]), /a/, new URL("file:///a"));
    const texts = await Promise.all(values.map((value) => shown({ value })));
    expect(new Set(texts).size).toBe(values.length);
  });

  test("is not asked again when only the order of keys has changed", async () => {
    const { guard } = guarding({ "*": "MUST" }, [yes]);
    await guard.decide({ ...call, input: { a: 1, b: { c: 2, d: 3 } } });
    expect((await guard.decide({ ...call, input: { b: { d: 3, c: 2 }, a: 1 } })).status).toBe("approved");
  });

  test("approves one call of one tool in one conversation", async () => {
    const { guard, journal } = guarding({ "*": "MUST" }, [yes], { conversation: "a" });
    await guard.decide(call);
    const elsewhere = new Guard({ policy: { "*": "MUST" }, journal, conversation: "b" });
    const others = [
      guard.decide({ ...call, id: "call_2" }),
      guard.decide({ ...call, name: "delete_file" }),
      elsewhere.decide(call),
    ];
    expect((await Promise.all(others)).map(({ status }) => status)).toEqual(["waiting", "waiting", "waiting"]);
  });

  test("is asked about both calls when a model gives two the same id", async () => {
    const { guard, journal } = guarding({ "*": "MUST" });
    for (const path of ["a", "b"]) await guard.decide({ ...call, input: { path } });
    expect(await pending(journal)).toHaveLength(2);
  });

  test("gets parallel calls one at a time", async () => {
    const order = [];
    const slowly = async () => {
      order.push("asked");
      await new Promise((resolve) => setTimeout(resolve, 5));
      order.push("answered");
      return yes;
    };
    const { guard } = guarding({ "*": "MUST" }, [slowly, slowly]);
    await Promise.all([guard.decide(call), guard.decide({ ...call, id: "call_2" })]);
    expect(order).toEqual(["asked", "answered", "asked", "answered"]);
  });

  test("retypes a mistyped phrase for the same call, though another is waiting", async () => {
    const replies = ["dlete", "delete", { value: false }];
    const { guard, host } = guarding({ "*": { tier: "MUST", phrase: "delete" } }, replies);
    const verdicts = await Promise.all([guard.decide(call), guard.decide({ ...call, id: "call_2" })]);
    expect(verdicts.map(({ status }) => status)).toEqual(["approved", "refused"]);
    expect(host.prompts.map(({ spec }) => spec.key)).toEqual(["call_1", "call_1", "call_2"]);
  });

  test("is never asked about a call with no id, or with arguments that cannot be shown", async () => {
    const { guard } = guarding({ "*": "MUST" }, [yes]);
    const input = {};
    input.self = input;
    await expect(guard.decide({ ...call, id: "" })).rejects.toThrow("has no id");
    await expect(guard.decide({ ...call, input })).rejects.toMatchObject({ code: "limit" });
    await expect(guard.decide({ ...call, input: { text: "x".repeat(5e6) } })).rejects.toMatchObject({ code: "limit" });
  });

  test("is asked in their locale, and so is the model told", async () => {
    const { guard, host } = guarding({ "*": "MAY" }, [{ text: "non", note: "trop tôt" }], { locale: "fr" });
    expect((await guard.decide(call)).message).toMatch(/a refusé .* Sa note : trop tôt$/);
    expect(host.prompts[0].input.question).toMatch(/^Exécuter deleteFile/);
  });
});

describe("a check", () => {
  test("is not met by a yes, and stopping at it is final", async () => {
    const stop = { value: "stop", note: "Back it up first" };
    const { guard, work } = guarding({ deleteFile: { tier: "MUST", check: () => false } }, [yes, "y", stop, yes]);
    expect(await guard.run(call, work)).toMatchObject({ status: "refused", note: "Back it up first" });
    expect((await guard.run(call, work)).status).toBe("refused");
    expect(work).not.toHaveBeenCalled();
  });

  test("must still pass when the tool runs, and is not consulted once it has", async () => {
    let safe = true;
    const { guard, work } = guarding({ deleteFile: { tier: "MUST", check: () => safe } }, [yes]);
    expect((await guard.decide(call)).status).toBe("approved");
    safe = false;
    expect((await guard.run(call, work)).status).toBe("waiting");
    safe = true;
    expect((await guard.run(call, work)).status).toBe("ran");
    safe = false;
    expect(await guard.run(call, work)).toEqual({ status: "replayed", value: "deleted" });
  });

  test("alone is enough only where the rule says so", async () => {
    const check = () => true;
    expect((await guarding({ "*": { tier: "MUST", check } }).guard.decide(call)).status).toBe("waiting");
    const { guard } = guarding({ "*": { tier: "MUST", check, requires: ["check"] } });
    expect((await guard.decide(call)).status).toBe("approved");
  });
});

describe("an approved call", () => {
  const cycle = {};
  cycle.self = cycle;

  test.each([
    ["a cycle", cycle],
    ["bytes", { image: new Uint8Array([1, 2]) }],
    ["a Map", new Map([["a", 1]])],
    ["too large", "x".repeat(5e6)],
  ])("gives its own result, and runs once, when that is %s", async (_, result) => {
    const { guard } = guarding({ "*": "MUST" }, [yes]);
    const work = vi.fn(() => result);
    expect((await guard.run(call, work)).value).toBe(result);
    expect((await guard.run(call, work)).value).toMatch("its result is not on record");
    expect(work).toHaveBeenCalledOnce();
  });

  test("that is submitted twice at once shares one result", async () => {
    const { guard, journal, work } = guarding({ "*": "MUST" }, [yes]);
    await guard.decide(call);
    const attempts = await Promise.all([guard.run(call, work), guard.run(call, work)]);
    expect(attempts.map(({ status, value }) => `${status} ${value}`)).toEqual(["ran deleted", "replayed deleted"]);
    expect(await pending(journal)).toEqual([]);
  });

  test("that threw runs again only if a person says so", async () => {
    const { guard, journal, work } = guarding({ "*": "MUST" }, [yes]);
    await expect(guard.run(call, () => Promise.reject(new Error("disk busy")))).rejects.toThrow("disk busy");
    const { status, ref } = await guard.run(call, work);
    expect([status, work.mock.calls]).toEqual(["waiting", []]);
    await answer(journal, ref, { value: "rerun" });
    expect(await guard.run(call, work)).toEqual({ status: "ran", value: "deleted" });
  });

  test("does not run if the journal cannot be written, or read", async () => {
    const { guard, journal, work } = guarding({ "*": "MUST" }, [yes]);
    await guard.decide(call);
    for (const method of ["append", "read"]) {
      journal[method] = () => Promise.reject(new Error("disk full"));
      await expect(guard.run(call, work)).rejects.toMatchObject({ code: "storage" });
    }
    expect(work).not.toHaveBeenCalled();
  });
});

test("an unattended run takes the defaults of SHOULD and MAY, and never passes a MUST", async () => {
  const { guard, journal } = guarding({ a: "SHOULD", b: "MAY", c: "MUST" }, [], { defaults: true });
  const verdicts = await Promise.all(["a", "b", "c"].map((name) => guard.decide({ ...call, name })));
  expect(verdicts.map(({ status }) => status)).toEqual(["approved", "refused", "waiting"]);
  expect(verdicts[1].message).toMatch("nobody is here");
  expect((await decisions(journal)).map(({ by }) => by)).toEqual(["default", "default"]);
});
