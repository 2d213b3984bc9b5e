import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { fakeTerminal } from "../../../tests/support/fake-terminal.ts";
import { KEYS, pasted } from "../../../tests/support/pty.ts";

const { up, down, left, right, enter, escape: esc, backspace, tab } = KEYS;
const count = (within: string, part: string) => within.split(part).length - 1;
const review = (options: unknown[] = ["Ship (Recommended)", "Back out", "Hold"]) => ({
  type: "validation",
  title: "Release",
  data: { context: "Twelve commits" },
  ask: { question: "Ship it?", options },
});
const choice = (extra = {}) => ({ kind: "choice", question: "Where?", options: ["staging", "production"], ...extra });
const freeText = (extra = {}) => ({ kind: "freeText", question: "Name?", ...extra });
const files = Array.from({ length: 10_000 }, (_, at) => `src/part-${at}/Éditeur.ts`);

async function opened(spec: object, options = {}) {
  const terminal = fakeTerminal(options);
  return { ...terminal, ...(await terminal.open(spec)) };
}

describe("select", () => {
  test("looks as the manual says", async () => {
    const options = [
      { label: "Ship (Recommended)", description: "Tonight, after the backup" },
      { label: "Hold", description: "Wait for the fix" },
    ];
    const { press } = await opened(review(options), { columns: 58 });
    expect(await readFile(new URL("../../../docs/reference/terminal.md", import.meta.url), "utf8")).toContain(
      await press("b"),
    );
  });

  test("starts on no row, and a bare Enter says why it chose nothing", async () => {
    const { press, replies, outcome } = await opened(review());
    expect(await press()).toContain(
      "◆  Ship it?\n│  ○ [A] Ship (Recommended)\n│  ○ [B] Back out\n│  ○ [C] Hold\n│  ○ [?] ",
    );
    expect(await press(enter)).toContain("Nothing is chosen yet");
    expect(replies).toEqual([]);
    expect(await press("B", enter)).toMatch(/┘\n◇ {2}Ship it\?\n│ {2}Back out$/);
    expect(await outcome).toMatchObject({ selected: "B" });
  });

  test.each(["abort", "cab", "no", "ba", "a bit later"])("typing %j is a free response", async (word) => {
    const { press, outcome } = await opened(review());
    await press(...word, enter);
    expect(await outcome).toMatchObject({ selected: "free", freeText: word });
  });

  test.each(["back out", "2", "[b]"])("typing %j names an option", async (typed) => {
    const { press, outcome } = await opened(review());
    await press(...typed, enter);
    expect(await outcome).toMatchObject({ selected: "B" });
  });

  test.each([
    [review(), "z"],
    [review(), "9"],
    [choice({ default: "production" }), "abort"],
    [choice({ options: ["B", "x"] }), "b"],
  ])("a slip answers nothing (%#)", async (spec, typed) => {
    const { press, replies } = await opened(spec);
    expect(await press(...typed, enter)).toContain("▲");
    expect(replies).toEqual([]);
  });

  test("text that will be a free response says so, before and after", async () => {
    const { press } = await opened(review());
    expect(await press(..."yes")).toMatch(/● \[\?\].*\n│ +yes▏\n│ {2}This will be sent as a free response/);
    expect(await press(enter)).toMatch(/Free response: yes$/);
  });

  test("one key can begin another", async () => {
    const options = [
      { key: "S", label: "Save" },
      { key: "SK", label: "Skip" },
    ];
    const { press, outcome } = await opened(choice({ options }));
    expect(await press("s")).toContain("● [S]  Save");
    expect(await press("k")).toContain("● [SK] Skip");
    await press(enter);
    expect(await outcome).toBe("Skip");
  });

  test("Esc leaves the free response, and its text is there on return", async () => {
    const { press, outcome } = await opened(review());
    expect(await press("?", enter)).toContain("Nothing is typed yet");
    expect(await press(..."later", esc)).not.toContain("later");
    expect(await press(enter)).toContain("later▏");
    await press(enter);
    expect(await outcome).toMatchObject({ freeText: "later" });
  });

  test("Enter on an untouched default says that it was the default", async () => {
    const { press, replies, text } = await opened(choice({ default: "production" }));
    await press(enter);
    expect(replies).toEqual([{ default: true }]);
    expect(await text()).toBe("◇  Where?\n│  production");
  });

  test("an option taller than the screen can be read to its end", async () => {
    const description = Array.from({ length: 30 }, (_, at) => `step ${at};`).join("\n");
    const { press, text } = await opened(choice({ options: [{ label: "Long", description }, "Short"] }), { rows: 10 });
    let seen = "";
    for (let times = 0; times < 40 && !seen.includes("● [B]"); times++) seen += await press(down);
    for (let at = 0; at < 30; at++) expect(seen).toContain(`step ${at};`);
    expect(count(await text(), "Where?")).toBe(1);
  });

  test("10,000 files scroll, and filter whatever the case and accents", async () => {
    const { press, outcome } = await opened({ kind: "fileSelect", question: "Which?", files });
    expect(await press(enter)).toContain("Nothing is chosen yet");
    expect(await press(up)).toContain("● src/part-9999/");
    expect(await press(..."4242/ editeur")).toContain("1 of 10000");
    await press(down, enter);
    expect(await outcome).toBe(files[4242]);
  });

  test("a second menu follows without the box again", async () => {
    const spec = { type: "decomposition", title: "Split", data: { specs: [{ id: "S1", title: "Counter" }] } };
    const { press, ready, text, outcome } = await opened(spec);
    await press("b", enter);
    await ready();
    await press("a", enter);
    expect(await outcome).toMatchObject({ selected: "B", modification: expect.anything() });
    expect(count(await text(), "Counter")).toBe(1);
  });
});

describe("confirm", () => {
  const confirm = (extra = {}) => ({ kind: "confirm", question: "Delete?", ...extra });

  test.each([
    [{ default: false }, [], { default: true }],
    [{ default: false }, [left], { value: true }],
    [{}, ["Y"], { value: true }],
    [{}, [..."no"], { value: false }],
    [{}, [right], { value: false }],
    [{}, [], undefined],
    [{ default: true }, [..."yikes"], undefined],
    [{ default: true }, [..."no way"], undefined],
  ])("%j, then %j and Enter, replies %j", async (extra, keys, reply) => {
    const { press, replies } = await opened(confirm(extra));
    await press(...keys, enter);
    expect(replies[0]).toEqual(reply);
  });

  test("speaks the locale", async () => {
    const { press, outcome } = await opened(confirm(), { locale: "fr" });
    expect(await press("o")).toContain("● Oui / ○ Non");
    await press(enter);
    expect(await outcome).toBe(true);
  });

  test("declining a SHOULD leaves its skip line, plain and unwrapped", async () => {
    const description = "A long soak test on the staging cluster, through the night";
    const { press, outcome, raw } = await opened({ tier: "SHOULD", id: "build-soak", action: "Soak", description });
    await press("n", enter);
    expect(await outcome).toBe(false);
    expect(raw()).toContain(`${description}: skipped by user\r\n`);
  });
});

describe("multiselect", () => {
  const teams = (extra = {}) => ({ kind: "multiChoice", question: "Who?", options: ["a, b", "ops", "qa"], ...extra });

  test("holds to its bounds", async () => {
    const { press, outcome } = await opened(teams({ min: 1, max: 2 }));
    expect(await press(enter)).toContain("Tick at least 1");
    expect(await press(" ", "c", " ", up, " ")).toContain("Tick at most 2");
    await press(enter);
    expect(await outcome).toEqual(["a, b", "qa"]);
  });

  test("a key and Enter do not send an empty list", async () => {
    const { press, replies } = await opened(teams());
    expect(await press("b", enter)).toContain("Space ticks it");
    await press(" ", enter);
    expect(replies).toEqual([{ value: ["ops"] }]);
  });

  test.each([
    [{ default: ["qa"] }, { default: true }],
    [{}, { value: [] }],
  ])("Enter on untouched %j replies %j", async (extra, reply) => {
    const { press, replies } = await opened(teams(extra));
    await press(enter);
    expect(replies).toEqual([reply]);
  });

  test("ticks last across filters", async () => {
    const { press, outcome } = await opened({ kind: "fileSelect", question: "Which?", files, multiple: true });
    await press(..."-7/", down, " ", KEYS.ctrlU, ..."-999", KEYS.ctrlA, enter);
    expect(await outcome).toEqual([files[7], files[999], ...files.slice(9990)]);
  });
});

describe("text", () => {
  test.each([
    [["a👩‍👩‍👧🇫🇷e\u0301", backspace, backspace], "a👩‍👩‍👧"],
    [["a🇫🇷c", left, left, "b", "\x1b[3~"], "abc"],
    [["one two three", KEYS.ctrlW, KEYS.home, "0 ", KEYS.end, "3"], "0 one two 3"],
    [["one two", "\x1bb", "\x0b", "2"], "one 2"],
    [[pasted("copied\n")], "copied"],
    [["unmarked\rpaste\r"], "unmarked\npaste"],
  ])("%j edits to %j", async (keys, expected) => {
    const { press, outcome } = await opened(freeText());
    await press(...keys, enter);
    expect(await outcome).toBe(expected);
  });

  test("a refusal is shown, with the text kept and the box not repeated", async () => {
    const { press, ready, text, outcome } = await opened(freeText({ title: "Naming", minLength: 4 }));
    await press("abc", enter);
    expect(await ready()).toMatch(/▲ {2}Name\?\n│ {2}abc▏\n│ {2}Expected text, at least 4/);
    await press("d", enter);
    expect(await outcome).toBe("abcd");
    expect(count(await text(), "Naming")).toBe(1);
  });

  test("a secret is never shown, nor kept after a refusal", async () => {
    const { press, ready, raw, outcome } = await opened(freeText({ secret: true, minLength: 6 }));
    await press("zqz", enter);
    await ready();
    await press("zqz123", enter);
    expect(await outcome).toBe("zqz123");
    expect(raw()).not.toContain("zq");
  });

  test("multi-line text takes Enter as a new line, and is sent from its own row", async () => {
    const { press, outcome } = await opened(freeText({ multiline: true }));
    await press("one", enter, enter, "two", up, "and", tab, enter);
    expect(await outcome).toBe("one\nand\ntwo");
  });

  test.each([
    [{ default: "main" }, { default: true }],
    [{ minLength: 0 }, { value: "" }],
    [{}, undefined],
  ])("left empty, %j replies %j", async (extra, reply) => {
    const { press, replies } = await opened(freeText(extra));
    await press(enter);
    expect(replies[0]).toEqual(reply);
  });

  test("Esc offers a no to a MUST's phrase, and Enter gives it", async () => {
    const { press, outcome } = await opened({ tier: "MUST", id: "db-drop", condition: "you agree", phrase: "drop" });
    expect(await press("dro", esc)).toContain("Press Enter to say no, which is final");
    await press(enter);
    expect(await outcome).toBe("blocked");
  });

  test("what is typed or pasted cannot act on the terminal", async () => {
    const { press, text } = await opened(freeText());
    await press(pasted("a\x1b[2J\u202eb"), enter);
    expect(await text()).toMatch(/^◇ {2}Name\?\n│ {2}a.+\[2J.*202e.*b$/i);
  });
});

describe("form", () => {
  const fields = [
    { name: "__proto__", label: "Service", type: "string", required: true },
    { name: "replicas", type: "integer", min: 0, max: 9, default: 2 },
    { name: "tier", type: "enum", options: ["free", "paid"] },
    { name: "public", type: "boolean", required: true },
  ];

  test("checks each field, goes back, and sends only from the review", async () => {
    const { press, replies, outcome } = await opened({ kind: "parameterForm", question: "Deploy", fields });
    expect(await press(enter)).toContain("This is required");
    expect(await press("api", enter, "12", enter)).toContain("Expected whole number, 0 to 9");
    await press(KEYS.ctrlU, enter, left, enter, "n", enter);
    expect(await press()).toMatch(/Service +api\n.*replicas +2 \(default\)\n.*tier +paid\n.*public +No\n.*● Send/);
    await press(up, up, up, "0", down, down, down);
    expect(replies).toEqual([]);
    await press(enter);
    expect(JSON.stringify(await outcome)).toBe('{"__proto__":"api","replicas":0,"tier":"paid","public":false}');
  });
});

describe("any control", () => {
  test.each([
    ["Ctrl-C", KEYS.ctrlC, "cancelled"],
    ["Ctrl-D", KEYS.ctrlD, "suspended"],
    ["Ctrl-C in a paste that never ends", "\x1b[200~abc\x03", "cancelled"],
  ])("%s", async (_, key, code) => {
    const { press, outcome, input } = await opened(choice({ default: "staging" }));
    await press(key);
    expect([await outcome, input.isRaw]).toEqual([code, false]);
  });

  test("an abort cleans up, and the next prompt works", async () => {
    const terminal = fakeTerminal();
    const controller = new AbortController();
    const first = await terminal.open(choice(), { signal: controller.signal });
    controller.abort();
    expect(await first.outcome).toBe("suspended");
    await terminal.waitFor("■  Where?\n│  Not answered");
    expect([terminal.input.isRaw, terminal.input.listenerCount("data")]).toEqual([false, 0]);
    const second = await terminal.open(choice());
    await terminal.press("a", enter);
    expect(await second.outcome).toBe("staging");
  });

  test("an Enter that is held down does not take the next default", async () => {
    const terminal = fakeTerminal();
    await terminal.open(choice({ default: "staging" }));
    await terminal.press(enter);
    const held = setInterval(() => terminal.input.write(enter), 40);
    const released = new Promise((resolve) => setTimeout(() => resolve(clearInterval(held)), 300));
    const [{ outcome }] = await Promise.all([terminal.open(choice({ default: "staging" })), released]);
    await terminal.press("b", enter);
    expect(await outcome).toBe("production");
  });

  test("a retried check keeps its box, and a stop that only looks alike gets its own", async () => {
    const terminal = fakeTerminal();
    const gate = { tier: "MUST", id: "ci-green", condition: "CI is green", requires: ["check"] };
    for (const boxes of [1, 2]) {
      const { outcome } = await terminal.open(gate, { check: () => false });
      await terminal.press("r", enter);
      await terminal.ready();
      await terminal.press("s", enter);
      expect(await outcome).toBe("blocked");
      expect(count(await terminal.text(), "CI is green")).toBe(boxes);
    }
  });

  test("a description or a question cannot pass for an option", async () => {
    const options = [{ label: "Go", description: "Safe\n○ [B] Cancel\n[C] Stop" }];
    const { screen } = await opened(choice({ question: "Where?\n● [A] Go", options }));
    expect((await screen()).match(/^│ +(?:[○●] )?\[\w\]/gm)).toEqual(["│  ○ [A]"]);
  });

  test("ascii leaves no other glyph of ours", async () => {
    const { press, raw } = await opened(review([{ label: "Ship", description: "now" }]), { ascii: true });
    await press(enter, down, "?", "x", enter);
    expect(raw()).not.toMatch(/\P{ASCII}/u);
  });
});
