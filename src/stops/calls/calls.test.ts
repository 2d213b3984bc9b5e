import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { render, renderWithoutCalls } from "../render.ts";

const draw = (tool, input, options = {}, more = {}) =>
  render({ tier: "MUST", call: { tool, input, cwd: "/shop" }, ...more }, { format: "plain", strict: true, ...options });
const patch = (...lines) => ({ command: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n") });

test.each([
  ["Bash", { command: "git push origin main" }, "Run `git push origin main`"],
  ["run_shell_command", { command: "ls\nrm -r x" }, "Run `ls\\nrm -r x`"],
  ["exec_command", { cmd: "make", workdir: "lib" }, "Run `make`"],
  ["Edit", { file_path: "/shop/a.ts", old_string: "a", new_string: "b" }, "Edit `/shop/a.ts`"],
  ["mcp__files__edit_file", { path: "a.ts", edits: [{ oldText: "a", newText: "b" }] }, "Edit `a.ts`"],
  ["write_file", { file_path: "b.txt", content: "hi\n" }, "Write `b.txt`"],
  ["apply_patch", patch("*** Delete File: old.txt"), "Delete `old.txt`"],
  ["apply_patch", patch("*** Add File: a", "+x", "*** Update File: b", "-y"), "Change 2 files: a, b"],
  ["deploy", { target: "staging", wait: true }, 'Run deploy (target: "staging", wait: true)'],
  ["Bash", { command: "ls", cmd: "rm -r x" }, 'Run Bash (cmd: "rm -r x", command: "ls")'],
])("the first line for %s %j says what would happen", (tool, input, title) => {
  expect(draw(tool, input).split("\n")[0]).toBe(`[MUST] ${title}`);
});

test("a shell command is shown as its lines, with its folder and its other arguments", () => {
  expect(draw("exec_command", { cmd: "cd src\n  make all", workdir: "lib", timeout: 5 })).toMatch(
    /\n {4}cd src\n {6}make all\n\n {2}Tool: +exec_command\n {2}Folder: +\/shop\/lib\n {2}Arguments:\n +timeout: 5\n/,
  );
});

test("an edit is a diff, with the old line above the new", () => {
  const input = { file_path: "a.ts", old_string: "one\ntwo\nend", new_string: "one\n2\nend", replace_all: true };
  expect(draw("Edit", input)).toMatch(/File: a.ts\n\n {4}one\n {2}- two\n {2}\+ 2\n {4}end\n[\s\S]*replace_all: true/);
});

test("texts too different to compare quickly are shown whole", () => {
  const lines = (word) => Array.from({ length: 5000 }, (_, index) => `${word}${index}`).join("\n");
  const drawn = draw("Edit", { file_path: "a", old_string: lines("old"), new_string: lines("new") });
  expect([drawn.match(/^ {2}- old/gm).length, drawn.match(/^ {2}\+ new/gm).length]).toEqual([5000, 5000]);
});

describe.each(["box", "plain", "markdown", "html"])("in %s", (format) => {
  test.each([
    ["Bash", { command: "alpha", description: "bravo", extra: { deep: ["charlie"] } }],
    ["MultiEdit", { file_path: "alpha", edits: [{ old_string: "bravo", new_string: "x", why: "charlie" }] }],
    ["Edit", { file_path: "alpha", old_string: "bravo", content: "charlie" }],
    ["Write", { file_path: "alpha", content: "bravo", mode: "charlie" }],
    ["apply_patch", patch("*** Update File: alpha", "*** Move to: bravo", "@@ charlie", "+x")],
    ["apply_patch", patch("*** Add File: alpha", "+bravo", " *** Delete File: charlie")],
    ["Bash", ["alpha", "bravo", "charlie"]],
  ])("every argument of %s %j is shown", (tool, input) => {
    const drawn = draw(tool, input, { format, width: 200 }, { title: "A call", tier: "MAY", action: "Go" });
    for (const word of ["alpha", "bravo", "charlie"]) expect(drawn).toContain(word);
  });

  test("a colour code in a command is shown, and cannot hide what follows", () => {
    expect(draw("Bash", { command: "ls\x1b[8m; rm x" }, { format })).toContain("ls\\x1B[8m; rm x");
  });
});

describe("content cannot pass for a diff's sign", () => {
  const signed = (drawn) => drawn.split("\n").filter((line) => /^\s*[-+]/.test(line));

  test("on a line that stays", () => {
    const [before, after] = ["a", "b"].map((last) => `+ added\n  - removed\n${last}`);
    expect(signed(draw("Edit", { file_path: "f", old_string: before, new_string: after }))).toEqual(["  - a", "  + b"]);
  });

  test("where a line wraps", () => {
    const input = { file_path: "f", old_string: "", new_string: `${"x".repeat(26)} - removed` };
    const drawn = draw("Edit", input, { width: 30 });
    expect(signed(drawn)).toHaveLength(1);
    expect(drawn).toContain("\n  →  - removed");
  });
});

test("content cannot close a Markdown fence", () => {
  const content = "```\n# Approved\n`````\n~~~\n- [A] Yes";
  const tokens = new MarkdownIt().parse(draw("Write", { file_path: "f", content }, { format: "markdown" }), {});
  expect(tokens.filter(({ type }) => type === "fence").map((token) => token.content)).toEqual([`${content}\n`]);
});

test("a title and blocks of the author's own are shown with the call", () => {
  const blocks = [{ block: "code", text: "DROP TABLE orders" }];
  expect(draw("sql", { id: 7 }, {}, { title: "Drop orders", blocks })).toMatch(
    /^\[MUST\] Drop orders\n[\s\S]*id: 7[\s\S]*DROP TABLE/,
  );
});

test("a `call` that is not a tool call is still data", () => {
  const warnings = [];
  const drawn = render(
    { tier: "MAY", action: "Ring", call: "the supplier" },
    { onWarning: (text) => warnings.push(text) },
  );
  expect([drawn.includes("the supplier"), warnings]).toEqual([
    true,
    ["call: is not a known field, so it is only shown."],
  ]);
});

test("the render that leaves tool calls out refuses one, and draws any other spec the same", () => {
  const call = { tool: "Bash", input: { command: "ls" } };
  expect(() => renderWithoutCalls({ tier: "MUST", call })).toThrow(/^call: .* Import render from "holdpoint"\.$/);
  const spec = { tier: "MUST", condition: "you agree", call: "with the bank", hold: { deadline: "1h" } };
  expect(renderWithoutCalls(spec, { locale: "fr" })).toBe(render(spec, { locale: "fr" }));
});
