import { describe, expect, test } from "vitest";
import { getShortestPaths } from "xstate/graph";
import { parse } from "yaml";
import { renderView } from "../../../renderers/index.ts";
import { brainstormOf, fileOf, keysOf, replying } from "../../../tests/support/flow-files.ts";
import { explorationSummary, finish, finishMachine, shouldFinish } from "../index.ts";

async function play(text, replies, options = {}, locale = "en") {
  const file = fileOf(text);
  const { ctx, ...seen } = replying(replies, { locale });
  return { outcome: await finish(ctx, { file, ...options }), file, ...seen };
}

test.each([
  [{ ems: 10, iteration: 1, requested: true }, ["requested"]],
  [{ ems: 69, iteration: 1, accepted: true }, []],
  [{ ems: 70, iteration: 1, accepted: true }, ["ems-accepted"]],
  [{ ems: 99, iteration: 9 }, []],
  [{ ems: 10, iteration: 10 }, ["max-iterations"]],
  [{ ems: 10, iteration: 2, quick: true }, []],
  [{ ems: 10, iteration: 3, quick: true }, ["quick"]],
  [{ ems: 10, iteration: 10, quick: true }, ["max-iterations", "quick"]],
])("finishing is proposed at %j for %j", (exploration, reasons) => {
  expect(shouldFinish(exploration)).toEqual({ propose: reasons.length > 0, reasons });
});

describe("thresholds", () => {
  test.each([
    [39, false, "finish-low-ems", "AC"],
    [40, false, "finish-low-ems", "ABC"],
    [59, false, "finish-low-ems", "ABC"],
    [60, false, "finish-validation", "ABCD"],
    [39, true, "finish-validation", "ABCD"],
    [59, true, "finish-validation", "ABCD"],
  ])("at %i with force %s, the first menu is %s with %s", async (score, force, id, keys) => {
    const { prompts, screen } = await play(brainstormOf(score), ["a word"], { force });
    expect([prompts[0].id, keysOf(prompts[0]).join("")]).toEqual([id, keys]);
    expect(screen().includes("too low for a usable brief")).toBe(score < 40);
  });

  test.each([
    [49, "LOW"],
    [50, "ADEQUATE"],
    [69, "ADEQUATE"],
    [70, "GOOD"],
    [89, "GOOD"],
    [90, "EXCELLENT"],
  ])("%i is %s", async (score, quality) => {
    expect((await play(brainstormOf(score), ["C"], { force: true })).screen()).toContain(`assessment: ${quality}`);
  });

  test("below 40, no path through the machine generates without force", () => {
    const ends = (input) => getShortestPaths(finishMachine, { input }).map(({ state }) => state.value);
    for (const damaged of [false, true]) {
      for (const score of [undefined, 0, 39, 39.9]) {
        expect(ends({ score, damaged, openThreads: 1 }).join()).not.toMatch(/generate|preview/);
      }
      expect(ends({ score: 39, damaged, openThreads: 1, force: true })).toContain("generate");
      expect(ends({ score: 40, damaged, openThreads: 1 })).toContain("preview");
    }
  });

  test("below 40, the letter of Force is refused, and its label is only a free response", async () => {
    const { outcome, prompts } = await play(brainstormOf(39), ["B", "Force finish anyway"]);
    expect(prompts[1].refusal).toBeDefined();
    expect(outcome.action).toBe("free");
  });
});

describe("outcomes", () => {
  test.each([
    [74, ["A", "B"], "generate", ["Who pays?"]],
    [74, ["A", "C"], "generate", []],
    [74, ["B", "B"], "preview", ["Who pays?"]],
    [74, ["A", "A"], "continue"],
    [74, ["A", "later"], "free"],
    [74, ["C"], "continue"],
    [74, ["D"], "save"],
    [74, ["shorter, please"], "free"],
    [55, ["A"], "continue"],
    [55, ["B", "A", "B"], "generate", ["Who pays?"]],
    [55, ["C"], "save"],
  ])("at %i, %j gives %s", async (score, replies, action, threads) => {
    const { outcome, prompts, file } = await play(brainstormOf(score), replies);
    const gate = { generation_ready: !!threads, output_mode: "full", preview_requested: action === "preview" };
    expect(outcome.action).toBe(action);
    expect(prompts).toHaveLength(replies.length);
    expect(outcome.state).toEqual({ ...parse(brainstormOf(score)), ...gate, exploration_summary: expect.any(String) });
    expect(outcome.freeText).toBe(action === "free" ? replies.at(-1) : undefined);
    expect(file.writes).toHaveLength(action === "save" ? 1 : 0);
    expect(outcome.context).toEqual(
      threads && {
        ...gate,
        final_ems: score,
        final_decisions: ["Lend for three days"],
        open_threads_to_include: threads,
        techniques_summary: ["Five Whys"],
      },
    );
  });

  test("quick asks for the report alone, and no threads means no second menu", async () => {
    const { outcome, screen } = await play(brainstormOf(74, "[]"), ["A"], { quick: true });
    expect(outcome.context.output_mode).toBe("quick");
    expect(screen()).toContain("Create the report only");
  });

  test("Save adds to the file, and a second Save replaces what it added", async () => {
    const { outcome, file } = await play(brainstormOf(), ["D"]);
    expect(outcome.session_id).toBe("shed-1");
    expect(file.text.startsWith(brainstormOf())).toBe(true);
    expect(parse(file.text)).toEqual(outcome.state);
    const again = await play(file.text.replace("74", "81"), ["D"]);
    expect(again.file.text).toBe(file.text.replaceAll("74", "81"));
  });

  test("Save gives a session that has no id one, and keeps it", async () => {
    const { outcome, file } = await play(brainstormOf().replace(/.*\n/, ""), ["D"]);
    expect((await play(file.text, ["D"])).outcome.session_id).toBe(outcome.session_id);
  });

  test("an edit made while the menu is open survives Save, and voids a Generate", async () => {
    for (const [reply, action] of [
      ["D", "save"],
      ["A", "continue"],
    ]) {
      const file = fileOf(brainstormOf(74, "[]"));
      const edit = () => Object.assign(file, { text: brainstormOf(30, "[]") }) && reply;
      const outcome = await finish(replying([edit, "A"]).ctx, { file });
      expect([outcome.action, outcome.state.ems.global, parse(file.text).ems.global]).toEqual([action, 30, 30]);
    }
  });
});

describe("what is shown", () => {
  test("the box in French", async () => {
    const { prompts } = await play(brainstormOf(74, "[Qui paie ?, Où ?]"), ["C"], {}, "fr");
    expect(renderView(prompts[0].view)).toMatchSnapshot();
  });

  test("a fall has one sign, and no decisions is a warning that lets one go on", async () => {
    const text = brainstormOf(45, "[]").replace("  - Lend for three days\n", "");
    const { screen, outcome } = await play(text, ["A"], { force: true });
    expect(screen()).toMatch(/50 \S+ 45 \(-5\)/);
    expect(screen()).toContain("no decisions were made");
    expect(outcome.context.final_decisions).toEqual([]);
  });

  test("the summary weighs the axes only if there is no score", () => {
    const axes = "axes: { clarity: 80, depth: 79, coverage: 50, decisions: 49, actionability: 100 }";
    const { markdown, view } = explorationSummary(`ems: { ${axes} }`);
    expect(markdown).toContain("70/100");
    expect(markdown.match(/Strong|Adequate|Weak/g)).toEqual(["Strong", "Adequate", "Adequate", "Weak", "Strong"]);
    expect(view.title).toBe("Exploration Summary");
    expect(explorationSummary(`ems: { global: 0, ${axes} }`).markdown).toContain(" 0/100");
  });

  test("a decision with a colon in it is a sentence", async () => {
    const { screen } = await play(brainstormOf().replace("Lend for", "Loans:"), ["C"]);
    expect(screen()).toContain("Loans: three days");
  });
});

test.each([
  ["a BOM and CRLF", `\ufeff${brainstormOf().replaceAll("\n", "\r\n")}`],
  ["JSON", JSON.stringify(parse(brainstormOf()), null, "\t")],
  ["a score out of 100", brainstormOf("74/100")],
  ["a percentage", brainstormOf('"74 %"')],
  ["score for global", brainstormOf().replace("global", "score")],
  ["capitals", brainstormOf().replace("ems:", "EMS:").replace("open_threads", "Open Threads")],
  ["empty rows", brainstormOf().replace("decisions:", "decisions:\n  -\n  - ''")],
  ["a lone thread", brainstormOf(74, "Who pays?")],
])("a state with %s reads the same", async (_, text) => {
  const [clean, other] = [await play(brainstormOf(), ["A", "B"]), await play(text, ["A", "B"])];
  expect([other.screen(), other.outcome.context]).toEqual([clean.screen(), clean.outcome.context]);
});

describe("a corrupted state", () => {
  const unclosed = brainstormOf().replace("- Lend", '- "Lend');

  test("gives what parses, names what does not, and cannot be saved over", async () => {
    const { outcome, screen, prompts, file } = await play(unclosed, ["A", "A", "B"]);
    expect(screen()).toContain("decisions (line 5) does not parse (Missing closing");
    expect(keysOf(prompts[1])).toEqual(["A", "B", "C"]);
    expect(outcome.context).toMatchObject({ final_ems: 74, final_decisions: [], techniques_summary: ["Five Whys"] });
    expect(outcome.lost).toMatchObject([{ field: "decisions", line: 5, cause: "syntax" }]);
    expect(file.writes).toEqual([]);
  });

  test("nesting without end is a loss, and no crash", async () => {
    expect((await play("- ".repeat(200_000), ["B"])).screen()).toContain("it is nested over");
  });

  test.each([
    ["", "ems.global is missing", "B"],
    [brainstormOf().replace("  - L", "\t- L"), "decisions (line 5) does not parse (Tabs", "AB"],
    [brainstormOf().replace("iteration: ", "iteration:\u00a0"), "iteration (line 2) does not parse (a no-break", "AB"],
    ["just words", "Text (line 1) does not parse", "B"],
    [brainstormOf(740), "ems.global (line 3) is not a score", "B"],
    [`${brainstormOf()}ems: 95\n`, "ems (line 9) does not parse", "B"],
    [brainstormOf().replace("4", "four"), "iteration (line 2) is not a whole number", "AB"],
    ['{"iteration": 4, "ems": {"global": 74}, "decisions": ["Lend", "Ke', "decisions (line 1) does not parse", "AB"],
    ['{"iteration": 4, "ems": 10', "ems (line 1) does not parse", "B"],
  ])("%j offers a restart", async (text, loss, keys) => {
    const { outcome, screen, prompts, file } = await play(text, ["B"], { force: true });
    expect(screen()).toContain(loss);
    expect([keysOf(prompts[0]).join(""), outcome.action, file.writes]).toEqual([keys, "restart", []]);
  });
});
