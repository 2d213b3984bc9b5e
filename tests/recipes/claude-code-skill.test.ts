import { expect, test } from "vitest";
import { parse } from "yaml";
import { until } from "../agents/scene.ts";
import { KEYS } from "../support/pty.ts";
import { claudeCodeFor } from "./claude-code.ts";
import { readerOf } from "./reader.ts";

const SKILL = ".claude/skills/breakpoint-system/SKILL.md";
const COMMAND = ".claude/commands/diagnose.md";

/** What the model puts in place of the command's placeholders. */
const FINDINGS = {
  "the fault": "The nightly export is empty",
  "the cause": "The job starts before its input is written",
  "how sure you are": "0.9",
  "how you found it": "export -> input -> schedule",
  "the best fix": "Wait for the input",
  "a quicker fix": "Start an hour later",
};

test("Claude Code loads the skill, holdpoint draws and asks, and only the person's choice comes back", async () => {
  const reader = readerOf("docs/recipes/claude-code-skill.md");
  reader.save(SKILL, ".claude/settings.json", COMMAND);

  // The script takes the skill, the tool and the arguments from the page, as a model would.
  const [, skill, invocation] = /^@skill:(\S+)\n((?: .*\n)+)/m.exec(reader.block(`file=${COMMAND}`));
  const spec = parse(invocation.replace(/"\{(.*?)\}"/g, (_, name) => FINDINGS[name]));
  const [, header, instructions] = reader.block(`file=${SKILL}`).split("---\n");
  const [, tool] = /`(mcp__\w+)`/.exec(instructions);
  const drawOnly = parse(/`(\w+: true)`/.exec(instructions)[1]);
  const progress = { type: "info-only", title: "Fixed", data: { summary: "The export has 412 rows." } };
  let heardAtFirst = "";
  const { model, start } = await claudeCodeFor(reader, [
    { tool: "Skill", input: { skill }, first: () => (heardAtFirst ||= model.heard) },
    { tool, input: { ...spec, ...drawOnly } },
    ...Array(4).fill({ tool, input: spec }),
    { tool, input: { ...progress, ...drawOnly } },
  ]);
  const result = (index) =>
    until(async () => {
      expect(model.results[index], `result ${index}, with this on the screen:\n${await claude.screen()}`).toBeDefined();
      return JSON.parse(model.results[index]);
    });
  const outcome = async (index) => JSON.parse((await result(index)).content);

  expect((await start(reader.block("step=connect")).exited).exitCode).toBe(0);
  const claude = start(reader.block("step=start"));
  /** Presses a key, and waits for what it should do to the dialog. */
  async function press(key, expected) {
    claude.type(key);
    await claude.waitFor(expected);
  }
  /** A key that comes as the dialog appears may be lost, so the first is repeated until it is taken. */
  const open = () =>
    until(async () => {
      const screen = await claude.screen();
      if (/❯ Your answer: +▸ not set/.test(screen)) claude.type(KEYS.right);
      expect(screen).toMatch(/❯ ◯ F1/);
    });
  async function goToAccept() {
    await press(KEYS.down, /❯ Note/);
    await press(KEYS.down, /❯ Accept/);
  }

  await open();
  expect(heardAtFirst).toContain(parse(header).description);
  expect(heardAtFirst).toContain("Find the cause of this fault: the nightly export is empty");
  expect(heardAtFirst).not.toContain("Never draw a box yourself");
  expect(model.heard).toContain(JSON.stringify(instructions.trim()).slice(1, -1));
  expect(await outcome(1)).toEqual({ status: "drawn", display: expect.stringContaining(reader.output("box")) });
  await press(KEYS.down, /❯ ◯ F2/);
  await press(KEYS.enter, /❯ Other response/);
  await goToAccept();
  claude.type(KEYS.enter);
  const { timestamp: _, ...chosen } = JSON.parse(reader.output("response"));
  expect(await outcome(2)).toMatchObject({ status: "answered", value: { ...chosen, timestamp: expect.any(String) } });

  // The same breakpoint is asked afresh, and the person's own words win over an option.
  await open();
  await press(KEYS.enter, /❯ Other response/);
  await press("Drop the export", "Drop the export");
  await goToAccept();
  claude.type(KEYS.enter);
  expect((await outcome(3)).value).toMatchObject({ selected: "free", freeText: "Drop the export" });

  // Neither closing the dialog nor declining it chooses anything.
  await open();
  await press(KEYS.escape, /▸ not set/);
  claude.type(KEYS.escape);
  expect(await result(4)).toMatchObject({ is_error: true, content: expect.stringContaining("Nothing is approved") });
  await open();
  await press(KEYS.enter, /❯ Other response/);
  await goToAccept();
  await press(KEYS.down, /❯ Decline/);
  claude.type(KEYS.enter);
  expect(await result(5)).toMatchObject({ is_error: true, content: expect.stringContaining("chose not to answer") });

  expect((await outcome(6)).display).toMatch(/\[i] Fixed.*412 rows/s);
  expect((await reader.run("log")).stdout).toMatch(/Start an hour later.*Drop the export.*cancelled/s);
  expect(reader.unused()).toEqual([]);
});
