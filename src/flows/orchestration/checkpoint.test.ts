import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { fileOf, keysOf, NOW, now, PROGRESS, replying } from "../../../tests/support/flow-files.ts";
import { orchestrationCheckpoint, rateHealth } from "../index.ts";

async function play(text, replies, options = {}, locale = "en") {
  const file = typeof text === "string" ? fileOf(text) : text;
  const { ctx, ...seen } = replying(replies, { locale });
  const outcome = await orchestrationCheckpoint(ctx, { file, now, health: "healthy", ...options }).catch((error) => {
    if (error.code !== "suspended") throw error;
    return "waiting";
  });
  return { outcome, file, ...seen };
}

const stamped = PROGRESS.replace("2026-01-01T00:00:00Z", NOW);
const go = (workflow) => ({ action: "continue", workflow });

describe("every mode, health and key", () => {
  const OFFERED = { auto: "C S MH", standard: "C S SK V MH", manual: "C S SK J V R MH" };
  const EFFECTS = {
    C: [go("b"), PROGRESS],
    S: [{ action: "save", workflow: "b" }, stamped],
    SK: ["waiting", stamped.replace("pending # b", "skipped # b").replace("in-progress", "complete")],
    J: [go("d"), stamped.replace("phase: one", "phase: two").replace("workflow: a", "workflow: d")],
    V: ["waiting", PROGRESS],
    R: [go("a"), stamped.replace(/complete\n(.*completed_at: ).*/, "pending\n$1null")],
    MH: ["waiting", PROGRESS],
  };
  const cases = Object.keys(OFFERED).flatMap((mode) =>
    ["healthy", "moderate", "low", "critical", undefined].flatMap((health) =>
      Object.keys(EFFECTS).map((key) => [mode, health, key]),
    ),
  );

  test.each(cases)("%s, %s, %s", async (mode, health, key) => {
    const { outcome, file, prompts } = await play(PROGRESS, key === "J" ? [key, "d"] : [key], { mode, health });
    const asked = prompts.filter(({ expects }) => expects === "answer");
    const unasked = health === "critical" ? "S" : mode === "auto" && /healthy|moderate/.test(health) && "C";
    const offered = OFFERED[mode].split(" ");
    expect(keysOf(asked[0])).toEqual(unasked ? [] : offered);
    expect([outcome, file.text]).toEqual(
      unasked || offered.includes(key) ? EFFECTS[unasked || key] : ["waiting", PROGRESS],
    );
    if (!unasked) expect(asked[1]?.refusal !== undefined).toBe(!offered.includes(key));
  });
});

test.each([
  [{}, "unknown"],
  ...[49, 50, 69, 70, 84, 85].map((tokens, at) => [{ tokens, window: 100 }, (at + 1) >> 1]),
  ...[9, 10, 19, 20, 29, 30].map((turns, at) => [{ turns }, (at + 1) >> 1]),
  ...[2, 3, 4, 5, 7, 8].map((workflows, at) => [{ workflows }, (at + 1) >> 1]),
  [{ tokens: 0, window: 100, turns: 25, workflows: 0 }, 2],
])("%j is rated", (usage, level) => {
  expect(rateHealth(usage)).toBe(["healthy", "moderate", "low", "critical"][level] ?? level);
});

test.each([{ health: { tokens: 5 } }, { health: { turns: Number.NaN } }, { health: "fine" }, { mode: "fast" }])(
  "%j is refused",
  (options) => expect(play(PROGRESS, [], options)).rejects.toMatchObject({ code: "invalid" }),
);

describe("keys", () => {
  test("a required workflow is skipped only on a yes", async () => {
    expect((await play(PROGRESS, ["SK", "SK", { default: true }, "n", "C"])).outcome).toEqual(go("c"));
    expect((await play(PROGRESS, ["SK", "SK", "y", "C"])).outcome).toEqual(go("d"));
  });

  test("skips are counted apart, and the end is told", async () => {
    const { outcome, screen, file } = await play(PROGRESS, ["SK", "SK", "y", "SK"]);
    expect(outcome).toEqual({ action: "done", workflow: null });
    expect(screen(-1)).toContain("1/4 (25%), 3 skipped");
    expect(screen(-1)).toContain("No workflows are left");
    expect(parse(file.text).phases.two.status).toBe("skipped");
  });

  test("a jump survives a save, and comes before a workflow in progress", async () => {
    const { file } = await play(PROGRESS.replace("pending # c", "in-progress"), ["J", "d"], { mode: "manual" });
    expect((await play(file, ["S"])).outcome).toEqual({ action: "save", workflow: "d" });
    expect((await play(file, ["SK", "C"])).outcome).toEqual(go("c"));
  });

  test("a jump can be backed out of, or go to a skipped workflow", async () => {
    const back = await play(PROGRESS, ["J", "Back to the menu", "C"], { mode: "manual" });
    expect([back.outcome, back.file.writes]).toEqual([go("b"), []]);
    const { file } = await play(PROGRESS, ["SK", "J", "b"], { mode: "manual" });
    expect(file.text).toBe(stamped.replace("workflow: a", "workflow: b"));
  });

  test.each([
    [["2", "1", "3"], "1", "1"],
    [["b", "a"], "A", "a"],
    [["x", "A", "a"], "a", "a"],
    [["wash", "c"], "c", "c"],
    [["wash", "Back to the menu"], "Back to the menu", "Back to the menu"],
  ])("among the codes %j, J then %j is not taken for a place in a menu", async (codes, typed, code) => {
    const text = `phases: { one: { workflows: { ${codes.map((each) => `${each}: pending`).join(", ")} } } }`;
    const { outcome, screen } = await play(text, ["J", "none", "J", typed], { mode: "manual" });
    expect(outcome).toEqual(go(code));
    expect(screen(2)).toContain('No workflow has the code "none".');
  });

  test.each([
    ["2026-01-02T00:00:00Z", "b"],
    ["2026-01-01T00:00:00Z", "a"],
    ["02/01/2026", "a"],
  ])("with current_workflow left at a, and b completed at %s, R runs %s again", async (time, code) => {
    const text = PROGRESS.replace("pending # b", `complete\n        completed_at: ${time}`);
    expect((await play(text, ["R"], { mode: "manual" })).outcome).toEqual(go(code));
  });

  test("a bare date on the current workflow does not put it behind that day's other work", async () => {
    const text = PROGRESS.replace(/completed_at: .*/, "completed_at: 2026-01-01");
    const later = text.replace("pending # b", "complete\n        completed_at: 2026-01-01T09:00:00Z");
    expect((await play(later, ["R"], { mode: "manual" })).outcome).toEqual(go("a"));
  });

  test.each([
    [PROGRESS, "Findings of a"],
    [PROGRESS.replace("out/a.md", '"{project-root}/out/a.md"'), "Findings of a"],
    [PROGRESS.replace("a.md", "z.md"), "The output out/z.md is missing."],
    [PROGRESS.replace("out/a.md", "null"), "a has no output_file"],
    [PROGRESS.replace(": complete", ": pending"), "No workflow has been completed"],
  ])("V shows the output once, or says why not (%#)", async (text, said) => {
    const { screen } = await play(text, ["V", "MH"]);
    expect([0, 1, 2].map((index) => screen(index).includes(said))).toEqual([false, true, false]);
  });

  test("Save says how to resume", async () => {
    const { screen } = await play(PROGRESS, ["S"], { resume: "make go" });
    expect(screen(-1)).toMatch(/1\/4 workflows \(25%\)[\s\S]*file.yaml[\s\S]*make go[\s\S]*b in Phase one/);
  });

  test("auto mode prints a finished phase's summary and goes on", async () => {
    const { outcome, screen } = await play(PROGRESS.replace("pending # b", "done"), [], { mode: "auto" }, "fr");
    expect(outcome).toEqual(go("c"));
    expect(screen()).toContain("Phase terminée : one");
  });
});

describe("an edit made while the menu is open", () => {
  const editing = (file, from, to, reply) => () => Object.assign(file, { text: file.text.replace(from, to) }) && reply;

  test("is kept", async () => {
    const file = fileOf(PROGRESS);
    await play(file, [editing(file, "# plan", "# new plan", "S")]);
    expect(file.text).toBe(stamped.replace("# plan", "# new plan"));
  });

  test.each(["C", "SK"])("voids %s if it changes the next workflow", async (key) => {
    const file = fileOf(PROGRESS);
    const { outcome, screen } = await play(file, [editing(file, "pending # b", "complete", key)]);
    expect([outcome, file.writes]).toEqual(["waiting", []]);
    expect(screen(1)).toContain("your answer was not applied");
  });
});

describe("the file", () => {
  test.each([
    ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["other statuses", (text) => text.replace(/(a:\s+status: )complete/, "$1Completed").replace("writer", "'writer'")],
    ["another date", (text) => text.replace(/completed_at: .*/, "completed_at: 01/02/2026")],
    ["capitals", (text) => text.replaceAll("status:", "Status:").replace("required: true", "Required: Yes")],
    ["JSON", (text) => `${JSON.stringify(parse(text), null, "\t")}\n`],
  ])("reads the same with %s, and keeps it", async (_, spell) => {
    const replies = ["SK", "SK", "y", "S"];
    const [clean, other] = [await play(PROGRESS, replies), await play(spell(PROGRESS), replies)];
    expect(other.prompts.map(({ view }) => view)).toEqual(clean.prompts.map(({ view }) => view));
    expect(other.file.text).toBe(spell(clean.file.text));
  });

  test.each(["in_progress", "In Progress", "IN-PROGRESS"])("%s comes before the first pending", async (status) => {
    expect((await play(PROGRESS.replace("pending # c", status), ["C"])).outcome).toEqual(go("c"));
  });

  test("keys that look like integers keep their order and spelling", async () => {
    const text =
      "phases:\n  20:\n    workflows: { 9: pending, 007: pending, 3: pending }\n  10:\n    workflows:\n      1:\n";
    const { outcome, file } = await play(text, ["SK", "C"]);
    expect(outcome).toEqual(go("007"));
    expect(file.text).toBe(`${text.replace("pending", "skipped")}last_updated: "${NOW}"\n`);
  });

  test("after a jump, the last workflow is the one completed last", async () => {
    const text = PROGRESS.replace("workflow: a", "workflow: c").replace("{ status: pending", "{ status: done");
    expect((await play(text, ["R"], { mode: "manual" })).outcome).toEqual(go("a"));
  });

  test("a merged status is overridden, and its anchor left alone", async () => {
    const text =
      "base: &base { status: pending }\nphases:\n  p:\n    workflows:\n      a:\n        <<: *base\n      b: *base\n";
    const { file } = await play(text, ["SK"]);
    expect(file.text).toBe(`${text.replace("*base\n", "*base\n        status: skipped\n")}last_updated: "${NOW}"\n`);
    await expect(play(file, ["SK"])).rejects.toThrow(/file.yaml:8: "status" cannot be set/);
  });

  test.each([
    [PROGRESS.replace("agent: writer", "agent: a: b"), "18: does not parse"],
    [
      PROGRESS.replace("pending # c", "blocked"),
      '23: status must be one of pending, in-progress, complete, skipped, not "',
    ],
    [PROGRESS.replace("      c:", "      a:"), '22: "a" is also the code of the workflow on line 12'],
    [PROGRESS.replace("      d:", "      c:"), '25: repeats the key "c"'],
    [PROGRESS.replace("pending # two", "skipped"), '22: "c" is pending, but its phase is skipped'],
    [PROGRESS.replace("workflows", "workflow"), '9: The phase "one" has no workflows key'],
    [PROGRESS.replace("standard", "fast"), "3: orchestration_mode must be"],
    [PROGRESS.replace("pending # b", "&p pending").replace("pending # c", "*p"), '16: "status" cannot be set'],
    ["phases:\n  - one\n", "1: phases must be a map"],
    ["phases: &p { a: *p }", "1: is nested over"],
    ["[".repeat(200_000), "1: does not parse (it is nested over"],
    [`${PROGRESS}---\nphases:\n`, "26: does not parse (a second document"],
    ["", "1: has no phases"],
  ])("is refused with its line, and left untouched (%#)", async (text, message) => {
    const file = fileOf(text);
    await expect(play(file, ["SK"])).rejects.toThrow(`file.yaml:${message}`);
    expect(file.writes).toEqual([]);
  });

  test("aliases cannot expand without end", async () => {
    const lines = Array.from({ length: 12 }, (_, at) => `k${at + 1}: &k${at + 1} [${`*k${at},`.repeat(9)}]`);
    await expect(play(`k0: &k0 x\n${lines.join("\n")}`, [])).rejects.toMatchObject({ code: "limit" });
  });
});
