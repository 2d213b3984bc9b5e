import { describe, expect, test, vi } from "vitest";
import { replyTo, scripted } from "../../../tests/support/stops.ts";
import { createHoldpoint, decisions, memoryJournal, render } from "../../index.ts";
import { toId } from "./id.ts";

const gate = { id: "finish-tests-pass", condition: "the tests pass" };
const qa = { id: "build-qa-large", action: "Run QA verification", description: "QA verification" };
const code = (promise) =>
  promise.then(
    () => "passed",
    (error) => error.code,
  );

describe("MUST", () => {
  test("shows its condition, the excuses and the step that must wait", () => {
    const rationalizations = [{ excuse: "It is flaky", reality: "Then fix it" }];
    const text = render({ tier: "MUST", ...gate, next: "merge", rationalizations }, { strict: true });
    for (const part of [
      "Cannot proceed until the tests pass.",
      "Don't proceed to merge.",
      '"It is flaky"',
      "Then fix it",
    ]) {
      expect(text).toContain(part);
    }
  });

  test("warns without excuses or a next step", () => {
    const onWarning = vi.fn();
    render({ tier: "MUST", ...gate }, { onWarning });
    expect(onWarning.mock.calls.map(([message]) => message.split(":")[0])).toEqual(["rationalizations", "next"]);
  });

  test("asks nobody when its check is all that it needs", async () => {
    const { ctx, host } = scripted();
    await ctx.must({ ...gate, check: () => true });
    expect(host.prompts).toEqual([]);
  });

  test("runs the check again on retry, and shows what it threw", async () => {
    const check = vi
      .fn()
      .mockRejectedValueOnce(new Error("2 tests failed"))
      .mockReturnValueOnce(false)
      .mockReturnValue(true);
    const { ctx, host } = scripted(["r", "retry"]);
    await ctx.must({ ...gate, check });
    expect(host.prompts.map(({ input }) => input.question)).toEqual([
      "The check failed. 2 tests failed",
      "The check failed.",
    ]);
  });

  test.each([1, "true", {}, undefined])("takes a check that gives %j as failed", async (result) => {
    expect(await code(scripted(["stop"]).ctx.must({ ...gate, check: () => result }))).toBe("blocked");
  });

  test("lets no reply override a failed check", async () => {
    const { ctx, refusals } = scripted(["y", { value: true }, { default: true }, "discard", "no"]);
    expect(await code(ctx.must({ ...gate, phrase: "discard", check: () => false }))).toBe("blocked");
    expect(refusals()).toHaveLength(4);
  });

  test("takes its phrase exactly, apart from spaces around it", async () => {
    const { ctx, refusals } = scripted(["Discard", "y", { value: true }, { default: true }, "discard!", " discard "]);
    await ctx.must({ ...gate, phrase: "discard" });
    expect(refusals()).toHaveLength(5);
  });

  test("needs every requirement, each as its own request", async () => {
    const { ctx, host } = scripted(["discard", "discard", { value: false, by: "ops", note: "not today" }]);
    const asked = ctx.must({ ...gate, check: () => true, phrase: "discard", confirm: true });
    await expect(asked).rejects.toMatchObject({ code: "blocked", id: gate.id, by: "ops", note: "not today" });
    expect(new Set(host.prompts.map(({ ref }) => ref)).size).toBe(2);
  });

  test("as JSON, takes a check as one more condition", async () => {
    const check = () => true;
    expect(await code(scripted().ctx.stop({ tier: "MUST", ...gate }, { check }))).toBe("suspended");
    expect(await code(scripted().ctx.stop({ tier: "MUST", ...gate, requires: ["check"] }, { check }))).toBe("passed");
    expect(
      await code(scripted().ctx.stop({ tier: "MUST", ...gate, requires: ["check"], phrase: "go" }, { check })),
    ).toBe("suspended");
  });

  test.each([
    [{ requires: ["check"] }, /requires: has check, but none was given/],
    [{ requires: [] }, /requires: is empty/],
    [{ requires: ["phrase"] }, /phrase: is required/],
    [{ phrase: " " }, /phrase: is empty/],
    [{ phrse: "discard" }, /Did you mean "phrase"/],
    [{ check: "true" }, /cannot hold a check/],
    [{ id: "finishTestsPass" }, /"finish-tests-pass"/],
    [{ type: "info-only" }, /one of type, tier and kind/],
    [{ volatile: ["phrase"] }, /cannot be volatile/],
  ])("refuses a spec with %j", async (fields, message) => {
    await expect(scripted(["y"]).ctx.stop({ tier: "MUST", ...gate, ...fields })).rejects.toThrow(message);
  });

  test("is not passed by unattended defaults, nor by a default in its spec", async () => {
    const { ctx } = scripted([{ default: true }], { defaults: true });
    expect(await code(ctx.must({ ...gate, default: true }))).toBe("suspended");
  });
});

describe("SHOULD and MAY", () => {
  test("show their defaults, and take them on Enter but not on blank text", async () => {
    expect(render({ tier: "SHOULD", ...qa })).toContain("Run QA verification? (Y/n)");
    expect(render({ tier: "may", ...qa })).toContain("Run QA verification? (y/N)");
    expect(await replyTo({ tier: "SHOULD", ...qa }, { default: true })).toBe(true);
    expect(await replyTo({ tier: "MAY", ...qa }, { default: true })).toBe(false);
    expect(await replyTo({ tier: "SHOULD", ...qa }, "")).toHaveProperty("refused");
  });

  test("a declined SHOULD reaches the host, onEvent, the ctx and the journal", async () => {
    const journal = memoryJournal();
    const { ctx, host, events } = scripted([{ text: "n", by: "ops" }], { journal });
    const line = "QA verification: skipped by user";
    expect(await ctx.should(qa)).toBe(false);
    expect(host.prompts[1]).toMatchObject({ expects: "none", view: { title: line } });
    expect(events("skipped")).toMatchObject([{ id: qa.id, line, by: "ops" }]);
    expect(events("state").map(({ state }) => state)).toEqual(["render", "await", "skipped-logged"]);
    expect(ctx.skips()).toMatchObject([{ line }]);
    expect(await decisions(journal)).toMatchObject([{ skip: line, by: "ops" }]);
  });

  test("a warning's skip is its yes, under its own label", async () => {
    const { ctx } = scripted(["n", "y"]);
    const warning = { id: "plan-no-debate", action: "Plan with no debate", skipOn: "yes", skipLabel: "Debate" };
    expect([await ctx.should(warning), await ctx.should(warning)]).toEqual([false, true]);
    expect(ctx.skips().map(({ line }) => line)).toEqual(["Debate: skipped by user"]);
  });

  test("a menu gives its choice and logs no skip", async () => {
    const { ctx } = scripted(["b"]);
    expect(await ctx.choose({ id: "build-completion", action: "What next", options: [true, false] })).toBe(false);
    expect(ctx.skips()).toEqual([]);
  });

  test("unattended defaults are journaled as nobody's answer", async () => {
    const journal = memoryJournal();
    const { ctx, host, events } = scripted([], { journal, defaults: true });
    expect([await ctx.should(qa), await ctx.may(qa), await ctx.should({ ...qa, skipOn: "yes" })]).toEqual([
      true,
      false,
      true,
    ]);
    const nobody = { by: "default", unattended: true };
    expect(await decisions(journal)).toMatchObject([
      nobody,
      nobody,
      { ...nobody, skip: "QA verification: skipped by default" },
    ]);
    expect([...host.prompts.filter(({ input }) => input), ...events("waiting")]).toEqual([]);
  });
});

describe("a registry", () => {
  const registry = [
    { id: "finish-tests-pass", tier: "MUST", description: "Tests must pass", requires: ["check"] },
    { id: "build-qa-large", tier: "SHOULD", description: "QA for large changes" },
  ];

  test.each([[registry], [Object.fromEntries(registry.map(({ id, ...rest }) => [id, rest]))]])(
    "supplies descriptions",
    async (registry) => {
      const { ctx } = scripted(["n"], { registry });
      await ctx.should({ id: "build-qa-large", action: "Run QA" });
      expect(ctx.skips()[0].line).toBe("QA for large changes: skipped by user");
    },
  );

  test("refuses what is unregistered, or at another tier", async () => {
    const { ctx } = scripted(["y"], { registry });
    await expect(ctx.may({ id: "finish-tests-pass" })).rejects.toThrow(/registered as MUST, not MAY/);
    await expect(ctx.should({ id: "build-qa-larg" })).rejects.toThrow(/Did you mean "build-qa-large"/);
    await expect(ctx.should({ id: "constructor" })).rejects.toThrow(/not in the registry/);
    await expect(ctx.should({ action: "Go" })).rejects.toThrow(/id: is missing/);
  });

  test("fixes requirements, which a spec cannot drop", async () => {
    const { ctx } = scripted(["y"], { registry });
    await expect(ctx.must({ id: "finish-tests-pass", requires: ["confirm"] })).rejects.toThrow(/has check/);
    await ctx.must({ id: "finish-tests-pass", check: () => true });
  });

  test.each([
    [{ id: "buildQa", tier: "MAY" }, /registry\[0\]: .*Write build-qa\./],
    [{ id: "qa-large", command: "build", tier: "MAY" }, /Write build-qa-large\./],
    [{ id: "build-qa", tier: "MUST", require: ["check"] }, /require: .*Did you mean requires/],
    [{ id: "build-qa", tier: "MAY", requires: ["check"] }, /requires: is only for a MUST/],
  ])("in code is refused where a file would be: %j", (entry, message) => {
    expect(() => createHoldpoint({ registry: [entry] })).toThrow(message);
  });

  test("is checked itself", () => {
    expect(() => createHoldpoint({ registry: [...registry, registry[0]] })).toThrow(/registry\[2\]: repeats/);
    expect(() => createHoldpoint({ registry: { a: { tier: "OFTEN" } } })).toThrow(/registry.a.tier: must be "MUST"/);
  });
});

test.each([
  ["finishTestsPass", "finish-tests-pass"],
  ["build_qa", "build-qa"],
  ["DEBATE-LARGE", "debate-large"],
  ["buildQALarge", "build-qa-large"],
])("the id %s is corrected to %s", (written, id) => expect(toId(written)).toBe(id));

test("a registry's command that is not text is refused with its place", () => {
  const registry = [{ id: "ship-qa", tier: "SHOULD", command: { toString: null } }];
  expect(() => scripted([], { registry })).toThrow("registry[0].command: must be text or a list");
});
