import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, holdpoint } from "../../tests/support/cli.ts";
import { brainstormOf, PROGRESS } from "../../tests/support/flow-files.ts";
import { folderWith } from "../../tests/support/folder.ts";

async function outcome(folder, args, input) {
  const { code, stdout } = await holdpoint(folder, args, input);
  return { code, ...JSON.parse(stdout) };
}

test("end of input exits 3 and changes nothing", async () => {
  const files = { "b.yaml": brainstormOf(), "p.yaml": PROGRESS };
  const folder = folderWith(files);
  expect(await outcome(folder, "finish b.yaml", "A\n")).toMatchObject({ code: 3, status: "suspended" });
  expect(await outcome(folder, "orchestrate p.yaml")).toMatchObject({ code: 3, status: "suspended" });
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(folder, name), "utf8")).toBe(text);
});

test("finish goes on after holdpoint answer, and asks anew once it has ended", async () => {
  const folder = folderWith({ "b.yaml": brainstormOf(30) });
  const finish = (input) => outcome(folder, "finish b.yaml --force --quick --journal j.jsonl", input);
  expect(await finish("D\n")).toMatchObject({ code: 0, action: "save", session_id: "shed-1" });
  for (const reply of ["B", "C"]) {
    const { code, ref } = await finish();
    expect(code).toBe(3);
    await holdpoint(folder, `answer j.jsonl ${ref} ${reply}`);
  }
  const context = { output_mode: "quick", open_threads_to_include: [] };
  expect(await finish()).toMatchObject({ code: 0, action: "preview", context });
  expect(await finish()).toMatchObject({ code: 3, id: "finish-validation" });
});

test("orchestrate takes a journal, and rates health from figures", async () => {
  const folder = folderWith({ "p.yaml": PROGRESS });
  const orchestrate = (flags, input) => outcome(folder, `orchestrate p.yaml --journal j.jsonl ${flags}`, input);
  const { ref } = await orchestrate("--turns 3", "SK\n");
  await holdpoint(folder, `answer j.jsonl ${ref} C`);
  expect(await orchestrate("--turns 4")).toEqual({ code: 0, action: "continue", workflow: "c" });
  expect(await orchestrate("--mode Auto --workflows 0")).toEqual({ code: 0, action: "continue", workflow: "c" });
  expect(await orchestrate("--turns 4")).toMatchObject({ code: 3 });
  expect(await orchestrate("--tokens 90 --window 100")).toEqual({ code: 0, action: "save", workflow: "c" });
});

test.each([
  ["orchestrate p.yaml", "p.yaml:2: does not parse"],
  ["orchestrate p.yaml --health fine", "--health must be one of"],
  ["orchestrate p.yaml --tokens 5", "--tokens and --window go together"],
  ["finish -", "cannot read stdin"],
])("%s exits 2", async (args, message) => {
  const { code, stdout, stderr } = await holdpoint(folderWith({ "p.yaml": "phases:\n  a: b: c\n" }), args);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});

test("the example loop is suspended, saved and finished", async () => {
  const folder = folderWith();
  const loop = async (input) =>
    (await execute([process.execPath, "examples/flows/loop.js", folder], ".", input)).stdout;
  expect(await loop("C\n")).toContain("suspended");
  expect(await loop("S\n")).toContain("action: 'save', workflow: 'backfill'");
  expect(await loop("C\ndrop\n")).toContain("action: 'done'");
  expect(readFileSync(join(folder, "progress.yaml"), "utf8")).toContain("session_count: 3");
});
