import { PassThrough, Readable } from "node:stream";
import { afterEach, describe, expect, test, vi } from "vitest";
import { fakeTerminal } from "../../../tests/support/fake-terminal.ts";
import { KEYS, pasted } from "../../../tests/support/pty.ts";
import { createHoldpoint } from "../../index.ts";
import { terminalHost } from "./host.ts";

const count = (within: string, part: string) => within.split(part).length - 1;
const confirm = { kind: "confirm", question: "Deploy?", default: true };
const choice = { kind: "choice", title: "Target", question: "Where?", options: ["staging", "production"] };
const name = { kind: "freeText", question: "Name?" };
const review = { type: "validation", title: "Release", data: { context: "Twelve commits" } };
const form = {
  kind: "parameterForm",
  question: "Deploy",
  fields: [
    { name: "service", type: "string", required: true },
    { name: "replicas", type: "integer", max: 9, default: 2 },
    { name: "note", type: "string" },
  ],
};

/** Raises each stop on a host of its own, all on one stream. */
async function piped(source: string | Readable, specs: object[], options = {}, screen = {}) {
  const input = typeof source === "string" ? Readable.from([Buffer.from(source)]) : source;
  const output = Object.assign(new PassThrough(), screen);
  let printed = "";
  output.on("data", (chunk) => {
    printed += chunk;
  });
  const outcomes = [];
  for (const spec of specs) {
    const stop = createHoldpoint({ host: terminalHost({ input, output, ...options }) }).stop(spec);
    outcomes.push(await stop.then(({ value }) => value).catch((error) => error.code));
  }
  return { outcomes, printed };
}

afterEach(() => vi.unstubAllEnvs());

describe("piped lines", () => {
  test.each(["b\n\nnoël\n", "\uFEFFb\r\n\r\nnoël\r\n", "b\r\rnoël\r", "b\n\nnoël"])(
    "%j, a byte at a time",
    async (text) => {
      const bytes = Readable.from([...Buffer.from(text)].map((byte) => Buffer.of(byte)));
      const { outcomes } = await piped(bytes, [choice, confirm, name, confirm]);
      expect(outcomes).toEqual(["production", true, "noël", "suspended"]);
    },
  );

  test.each(["", "\uFEFF"])("%j is the end of input, and not an empty line", async (text) => {
    expect((await piped(text, [confirm])).outcomes).toEqual(["suspended"]);
  });

  test("a stream that breaks in mid-line answers nothing", async () => {
    const input = new PassThrough();
    input.write("yes");
    setTimeout(() => input.destroy(new Error("reset")), 20);
    expect((await piped(input, [confirm, confirm])).outcomes).toEqual(["suspended", "suspended"]);
  });

  test("an abort gives up its turn and loses no line", async () => {
    const input = new PassThrough();
    const ctx = createHoldpoint({ host: terminalHost({ input, output: new PassThrough() }) });
    input.write("hal");
    await expect(ctx.stop(name, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ code: "suspended" });
    input.write("f\n");
    expect((await ctx.stop(name)).value).toBe("half");
  });

  test("an empty line with no default asks again, under the same box", async () => {
    const { outcomes, printed } = await piped("\nz\na\n", [choice]);
    expect(outcomes).toEqual(["staging"]);
    expect(printed).toMatch(/\[B\] production.*Type A, B\.\n> \n! Nothing was entered.*> z\n! "z" is not one/s);
    expect(count(printed, "Target")).toBe(1);
  });

  test("? asks for a free response", async () => {
    const { outcomes, printed } = await piped("?\na\n", [review]);
    expect(outcomes).toMatchObject([{ freeText: "a" }]);
    expect(count(printed, "Twelve commits")).toBe(1);
  });

  test("echoes are cleaned, and a secret has none", async () => {
    const { outcomes, printed } = await piped("a\x1b[2Jb\nhunter2\n", [name, { ...name, secret: true }]);
    expect(outcomes).toEqual(["a\x1b[2Jb", "hunter2"]);
    expect(printed).not.toContain("\x1b");
    expect(printed).not.toContain("hunter2");
  });

  test.each([
    [{ ...choice, kind: "multiChoice" }, "b, a\n", ["staging", "production"]],
    [{ ...name, minLength: 0 }, "\n", ""],
    [{ ...name, multiline: true }, "one\n\n two\n.\nnext\n", "one\n\n two"],
    [{ ...name, multiline: true }, "one\ntwo\n", "one\ntwo"],
    [{ ...name, multiline: true }, "\n\n", "suspended"],
    [{ ...name, multiline: true, default: "none" }, "\n", "none"],
    [{ tier: "MUST", id: "db-drop", condition: "you agree", phrase: "drop" }, "\nno\n", "blocked"],
    [form, "api\n\n\ny\n", { service: "api", replicas: 2 }],
    [form, "\napi\n12\n<\nweb\n0\nhi\n\n3\n-\nyes\n", { service: "web", replicas: 0 }],
    [form, "api\n3\n\nn\n\n4\n\ny\n", { service: "api", replicas: 4 }],
    [form, "api\n3\nhi\n", "suspended"],
    [form, "service=api, replicas=30\nservice=api, replicas=3\n", { service: "api", replicas: 3 }],
    [form, '{"service":"api"}\n', { service: "api", replicas: 2 }],
  ])("case %# gives its answer", async (spec, text, expected) => {
    expect((await piped(text, [spec])).outcomes).toEqual([expected]);
  });

  test.each([
    [form, "n\n"],
    [form, "1\n"],
    [form, "<\n"],
    [name, "x".repeat(65_536)],
    [{ ...name, multiline: true }, `${"x".repeat(65_536)}\n`],
  ])("endless input ends in no answer (%#)", async (spec, chunk) => {
    const endless = new Readable({ read: () => void endless.push(chunk) });
    expect((await piped(endless, [spec])).outcomes).toEqual(["suspended"]);
  });
});

describe("lines from a keyboard", () => {
  test("Ctrl-D does not send half of a multi-line text", async () => {
    const terminal = fakeTerminal({ lineMode: true });
    const { outcome } = await terminal.open({ ...name, multiline: true });
    await terminal.press("one", KEYS.enter, "tw", KEYS.ctrlD);
    expect(await outcome).toBe("suspended");
  });

  test("a fallback is asked in lines, on a terminal that could do more", async () => {
    const terminal = fakeTerminal();
    const host = async (prompt, options) => (prompt.fallback ? terminal.host(prompt, options) : { unavailable: true });
    const outcome = createHoldpoint({ host }).ask(choice);
    await terminal.waitFor(/\[B\] production.*\n>$/s);
    await terminal.press("b", KEYS.enter);
    expect(await outcome).toBe("production");
  });

  test("a paste is one answer, and can be corrected", async () => {
    const terminal = fakeTerminal({ lineMode: true });
    const { outcome } = await terminal.open(name);
    await terminal.press(pasted("one\ntwo 日本"), KEYS.backspace, KEYS.enter);
    expect(await outcome).toBe("one\ntwo 日");
    expect(await terminal.screen()).toMatch(/> one\ntwo 日$/);
  });
});

describe("settings", () => {
  const tty = { isTTY: true, columns: 50 };

  test.each([
    [{}, tty, true],
    [{}, {}, false],
    [{ NO_COLOR: "1" }, tty, false],
    [{ TERM: "dumb" }, tty, false],
    [{ FORCE_COLOR: "1" }, {}, true],
    [{ FORCE_COLOR: "0" }, tty, false],
  ])("colour under %j on %j is %s", async (env, screen, colored) => {
    const all = { TERM: "xterm", NO_COLOR: "", FORCE_COLOR: "", ACCESSIBLE: "", ...env };
    for (const [key, value] of Object.entries(all)) vi.stubEnv(key, value);
    expect((await piped("", [review], {}, screen)).printed.includes("\x1b[")).toBe(colored);
  });

  test.each([
    [undefined, undefined, 71],
    [0, undefined, 71],
    [50, undefined, 50],
    [300, undefined, 100],
    [50, 120, 120],
  ])("%s columns and width %s draw a box of %s", async (columns, width, expected) => {
    const { printed } = await piped("", [review], { width, color: false, format: "box" }, { columns });
    expect(printed.split("\n")[0]).toHaveLength(expected);
  });

  test.each([-1, 2.5, 1001])("a width of %s is refused", (width) => {
    expect(() => terminalHost({ width })).toThrow(/width is .* up to 1000/);
  });
});

test("a retyped phrase reaches its own request, though another ctx is waiting for the terminal", async () => {
  const streams = { input: Readable.from([Buffer.from("dlete\ndelete\n")]), output: new PassThrough().resume() };
  const must = (condition) => createHoldpoint({ host: terminalHost(streams) }).must({ condition, phrase: "delete" });
  const [first, second] = await Promise.allSettled([must("3 files may go"), must("300 files may go")]);
  expect([first.status, second.reason.code]).toEqual(["fulfilled", "suspended"]);
});
