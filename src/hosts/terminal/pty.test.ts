import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { BUN, DENO } from "../../../tests/runtimes/programs/index.ts";
import { KEYS, pasted, startPty } from "../../../tests/support/pty.ts";

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const PROGRAM = local("fixtures/program.js");

const review = (context = "Move the archive to cold storage") => ({
  type: "validation",
  title: "Archive",
  data: { context },
  ask: {
    question: "Move it?",
    options: [
      { label: "Move (Recommended)", description: "Tonight, once the last of the nightly exports has ended" },
      { label: "Wait", description: "Ask again next week" },
    ],
  },
});
const confirm = (question: string) => ({ kind: "confirm", question, default: true });
const note = { kind: "freeText", question: "Any note?" };
const count = (within: string, part: string) => within.split(part).length - 1;
const CLEAN_END = "listeners left: false, raw: false";

describe("under Node", () => promptsUnder(process.execPath));
describe("under Deno", { tags: ["runtimes"] }, () =>
  promptsUnder(DENO, "run", "--no-lock", "--allow-env", "--allow-read"),
);
describe("under Bun", { tags: ["runtimes"] }, () => promptsUnder(BUN));

function promptsUnder(command, ...flags) {
  const args = (script: object) => [...flags, PROGRAM, JSON.stringify(script)];
  const start = (script: object, options = {}) => startPty(command, args(script), options);

  test("prompts are answered in turn, and then the process exits by itself", async () => {
    using pty = start({ stops: [review(), note] });
    await pty.waitFor("Enter choose");
    pty.type(KEYS.down + KEYS.down + KEYS.enter);
    await pty.waitFor("Enter send");
    pty.type(`né 👩‍👩‍👧${KEYS.backspace}日${KEYS.enter}`);
    const seen = await pty.waitFor(CLEAN_END);
    expect(seen).toContain('◇  Move it?\n│  Wait\n\noutcome 1: "B"');
    expect(seen).toContain('outcome 2: "né 日"');
    expect((await pty.exited).exitCode).toBe(0);
  });

  test("Ctrl-C cancels, gives the terminal back, and the program goes on", async () => {
    using pty = start({ stops: [review()], stay: true });
    await pty.waitFor("Enter choose");
    pty.type(KEYS.ctrlC);
    expect(await pty.waitFor(CLEAN_END)).toContain("outcome 1: cancelled");
    expect(pty.raw().lastIndexOf("\x1b[?25h")).toBeGreaterThan(pty.raw().lastIndexOf("\x1b[?25l"));
    expect(pty.terminal.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
    pty.type(`okk${KEYS.backspace}${KEYS.enter}`);
    await pty.waitFor('ok\nthe program read "ok\\n"');
    expect((await pty.exited).exitCode).toBe(0);
  });

  test("SIGTERM still ends the program, with the cursor shown", async () => {
    using pty = start({ stops: [review()] });
    await pty.waitFor("Enter choose");
    pty.kill("SIGTERM");
    expect((await pty.exited).signal).toBe(15);
    expect(pty.raw().endsWith("\x1b[?25h")).toBe(true);
  });

  test("Ctrl-Z with no shell to go back to leaves the control working", async () => {
    using pty = start({ stops: [confirm("Deploy?")] });
    await pty.waitFor("Enter confirm");
    pty.type(KEYS.ctrlZ);
    await pty.waitFor(/Enter confirm.*Enter confirm/s);
    pty.type("n\r");
    await pty.waitFor("outcome 1: false");
  });

  test("an arrow key that arrives in pieces does not refuse a MUST", async () => {
    using pty = start({ stops: [{ tier: "MUST", condition: "you agree", phrase: "drop it" }] });
    await pty.waitFor("Esc say no");
    pty.type(KEYS.escape);
    await pty.waitFor("which is final");
    pty.type("[A");
    await pty.waitFor(/Esc say no$/);
    pty.type("drop it\r");
    await pty.waitFor("outcome 1: true");
  });

  test("keys pressed before a prompt appears do not answer it", async () => {
    using pty = start({ stops: [confirm("Deploy?")], busyMs: 500 });
    await pty.waitFor("busy");
    pty.type("y\r\ry");
    await pty.waitFor("Enter confirm");
    pty.type("n\r");
    expect(await pty.waitFor(CLEAN_END)).toContain("outcome 1: false");
  });

  test("a paste with line breaks is one answer, and none of it reaches the next prompt", async () => {
    using pty = start({ stops: [review(), confirm("Deploy?")] });
    await pty.waitFor("Enter choose");
    pty.type(pasted("a\ny\n\nlast\n"));
    await pty.waitFor("Esc back");
    pty.type(KEYS.enter);
    await pty.waitFor("Enter confirm");
    pty.type(KEYS.ctrlD);
    const seen = await pty.waitFor(CLEAN_END);
    expect(seen).toContain('outcome 1: {"free":"a\\ny\\n\\nlast"}');
    expect(seen).toContain("outcome 2: suspended");
  });

  test("content taller than the screen is printed once, through arrows and resizes", async () => {
    const tall = Array.from({ length: 40 }, (_, at) => `row ${at} of the plan`).join("\n");
    using pty = start({ stops: [review(tall)], host: { width: 90 } }, { cols: 90, rows: 16 });
    await pty.waitFor("Enter choose");
    for (const key of [KEYS.down, KEYS.down, KEYS.up]) pty.type(key);
    await pty.waitFor("● [A]");
    await pty.resize(50, 16);
    await pty.waitFor(/│ +Tonight/);
    await pty.resize(90, 20);
    const seen = await pty.waitFor(/\(Recommended\) — Tonight/);
    for (const part of ["row 0 ", "row 39 ", "Move it?", "[A]", "[B]", "Enter choose"]) {
      expect(count(seen, part), `${part} in\n${seen}`).toBe(1);
    }
    expect(count(pty.raw(), "row 39 ")).toBe(1);
  });

  test("piped lines answer in order, and the process exits though the pipe stays open", async () => {
    const child = spawn(command, args({ stops: [review(), confirm("Deploy?"), note] }), { stdio: "pipe" });
    child.stdin.write("\uFEFFb\r\n\r\nsee you\r\n");
    const [printed, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    expect(printed).toContain('outcome 1: "B"\noutcome 2: true\noutcome 3: "see you"');
    expect(code).toBe(0);
  });

  test("closed stdin answers nothing, not even with a default", async () => {
    const child = spawn(command, args({ stops: [confirm("Deploy?"), review()] }), {
      stdio: ["ignore", "pipe", "ignore"],
    });
    expect(await text(child.stdout)).toContain("outcome 1: suspended\noutcome 2: suspended");
  });
}

describe("on a real terminal", () => {
  const start = (script: object, options = {}) =>
    startPty(process.execPath, [PROGRAM, JSON.stringify(script)], options);

  test("a terminal that reports 0 columns gets the default width", async () => {
    const script = JSON.stringify({ stops: [review()] });
    using pty = startPty("sh", ["-c", 'stty cols 0 rows 0; exec "$@"', "sh", process.execPath, PROGRAM, script]);
    expect((await pty.waitFor("Enter choose")).split("\n")[0]).toHaveLength(71);
  });

  test("two prompts raised at once are shown one after the other", async () => {
    using pty = start({ stops: [confirm("First?"), confirm("Second?")], together: true });
    expect(await pty.waitFor("Enter confirm")).not.toContain("Second?");
    pty.type("n\r");
    await pty.waitFor("◆  Second?");
    pty.type("y\r");
    expect(await pty.waitFor(CLEAN_END)).toContain("outcome 1: false\noutcome 2: true");
  });

  test("100 prompts leave no listeners behind", async () => {
    using pty = start({ stops: [confirm("Again?")], repeat: 100 });
    for (let done = 0; done < 100; done++) {
      await pty.waitFor(done === 0 ? "◆" : `outcome ${done}: true\n◆`);
      pty.type(KEYS.enter);
    }
    expect(await pty.waitFor("listeners left")).toContain(CLEAN_END);
    expect(pty.raw()).not.toContain("Warning");
    expect((await pty.exited).exitCode).toBe(0);
  });

  test.each([{ TERM: "dumb" }, { ACCESSIBLE: "1" }])("%o asks in lines, with no escape code", async (env) => {
    const secret = { kind: "freeText", question: "Token?", secret: true };
    using pty = start({ stops: [review(), secret, confirm("Deploy?")], busyMs: 300 }, { env });
    await pty.waitFor("busy");
    pty.type("a\r");
    await pty.waitFor(/\[B\] Wait.*\n>$/s);
    pty.type(`x${KEYS.backspace}b\r`);
    await pty.waitFor(/Token\?.*\n>$/s);
    pty.type("hunter2\r");
    await pty.waitFor(/Deploy\?.*\n>$/s);
    pty.type(KEYS.ctrlC);
    const seen = await pty.waitFor(CLEAN_END);
    expect(seen).toMatch(/> b\noutcome 1: "B".*outcome 2: "hunter2".*outcome 3: cancelled/s);
    expect(count(pty.raw(), "hunter2")).toBe(1);
    expect(pty.raw()).not.toContain("\x1b");
    expect(seen.includes("┌")).toBe("TERM" in env);
  });
});

describe("the tour", { tags: ["long"] }, () => {
  const TOUR = local("../../../examples/tour.js");

  test.each(["ignore", "pipe"] as const)("with no input (%s) shows every box and decides nothing", async (stdin) => {
    const child = spawn(process.execPath, [TOUR], { stdio: [stdin, "pipe", "pipe"] });
    const [printed, warned, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    for (const icon of ["E", "V", "A", "D", "P", ">", "?", "i"]) expect(printed).toContain(`│ [${icon}] `);
    expect(count(printed, "nothing is decided")).toBe(11);
    expect(printed).not.toContain("The agent gets");
    expect([code, warned]).toEqual([0, ""]);
  });

  test("can be answered to its end on a terminal", async () => {
    using pty = startPty(process.execPath, [TOUR], { rows: 80 });
    const answers = [...Array(6).fill("a\r"), "\r", "n\r", "enforce\r", " \r", `${KEYS.right}\r\r\r\r`];
    for (const [done, keys] of answers.entries()) {
      await expect.poll(async () => count(await pty.text(), "The agent gets")).toBe(done);
      await pty.waitFor("◆");
      await pty.answer(keys);
    }
    expect(await pty.waitFor("region: ")).toContain("Traffic replay: skipped by user");
    expect((await pty.exited).exitCode).toBe(0);
  });
});
