import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { holdpoint, shell } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";

function workspace() {
  const folder = folderWith({
    env: 'kind: choice\nid: env\nquestion: "Where?\\e[2J"\noptions: [staging, production]',
    qa: "tier: SHOULD\nid: ship-qa\naction: Run QA\ndescription: QA verification",
    "runs/notes.txt": "not a journal",
  });
  const run = (args, input?) => holdpoint(folder, args, input);
  return { folder, run, json: async (args) => JSON.parse((await run(args)).stdout) };
}

test("an answer from elsewhere is delivered once", async () => {
  const { run, json } = workspace();
  const { ref } = await json("ask env --journal j.jsonl");
  expect(await json("pending j.jsonl --json")).toMatchObject([{ ref, id: "env", spec: { kind: "choice" } }]);
  expect((await run("pending j.jsonl")).stdout).toMatch(new RegExp(`^${ref} .* env\n  Where\\?\\\\u001b\\[2J\n$`));

  expect((await run(`answer j.jsonl ${ref} mars`)).code).toBe(2);
  expect((await run("answer j.jsonl env staging")).code).toBe(1);
  expect((await run(`answer j.jsonl ${ref} production --by ops --note agreed`)).code).toBe(0);
  expect(await run(`answer j.jsonl ${ref} staging`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('by "ops"'),
  });

  expect(await json("ask env --journal j.jsonl")).toMatchObject({ value: "production", by: "ops", note: "agreed" });
  expect((await run("ask env --journal j.jsonl")).code).toBe(3);
  expect((await run("log j.jsonl")).stdout).toMatch(
    / env {2}answered by ops {2}via: terminal\n {2}Where.* -> production\n {2}Note: agreed\n$/,
  );
});

test("with a key, it stands for that key", async () => {
  const { run } = workspace();
  const codes = [];
  for (const [key, input] of [
    ["v1", "y\n"],
    ["v1", ""],
    ["v2", ""],
  ])
    codes.push((await run(`ask qa --journal j.jsonl --key ${key}`, input)).code);
  expect(codes).toEqual([0, 0, 3]);
});

test("a folder is an inbox, which can be walked through", async () => {
  const { run, json } = workspace();
  await run("ask env --journal runs/b.jsonl");
  const { ref } = await json("ask qa --journal runs/a.jsonl");
  expect(await json("pending runs --json")).toMatchObject([{ journal: "runs/b.jsonl" }, { journal: "runs/a.jsonl" }]);
  expect((await run("answer runs", "staging\n")).code).toBe(3);
  expect((await run(`answer runs ${ref} --by qa`, "n\n")).code).toBe(0);
  expect(await run("pending runs")).toEqual({ code: 0, stdout: "", stderr: "Nothing is waiting.\n" });
  expect(await json("log runs --json")).toMatchObject([{ value: "staging" }, { value: false, by: "qa" }]);
  expect(await json("log runs --skips --json")).toMatchObject([{ skip: "QA verification: skipped by user" }]);
});

test("an edited record is found with its line, and does not hide the other journals", async () => {
  const { folder, run } = workspace();
  await run("ask qa --journal runs/a.jsonl", "n\n");
  await run("ask env --journal runs/b.jsonl");
  expect((await run("log runs --verify")).code).toBe(0);
  const file = join(folder, "runs/a.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").replace('"value":false', '"value":true'));
  expect(await run("log runs --verify")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/a.jsonl: line 2 .*\n.*b.jsonl: 1 record,/),
  });
  expect(await run("pending runs")).toMatchObject({
    code: 4,
    stdout: expect.stringContaining("env"),
    stderr: expect.stringContaining("line 2"),
  });
});

test("a journal that is not there is no all-clear", async () => {
  expect(await workspace().run("log none.jsonl --verify")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no such file"),
  });
});

test("a changed question under the same id and key replaces the one that was left pending", async () => {
  const gate = (count) => `kind: confirm\nid: tidy\nquestion: Delete ${count} files?`;
  const folder = folderWith({ few: gate(3), many: gate(300) });
  const { ref } = JSON.parse((await holdpoint(folder, "ask few --journal j.jsonl --key nightly")).stdout);
  await holdpoint(folder, "ask many --journal j.jsonl --key nightly");
  const { stdout } = await holdpoint(folder, "pending j.jsonl --json");
  expect(JSON.parse(stdout)).toMatchObject([{ question: "Delete 300 files?" }]);
  const late = await holdpoint(folder, `answer j.jsonl ${ref} yes`);
  expect(late).toMatchObject({ code: 1, stderr: expect.stringContaining("replaced it") });
});

test("whoever answers sees the key, and a request left pending without one is warned of", async () => {
  const { run } = workspace();
  const warning = /pending with no key.*next run.*--key/;
  expect((await run("ask qa --journal bare.jsonl")).stderr).toMatch(warning);
  expect((await run("ask qa --journal bare.jsonl", "y\n")).stderr).not.toMatch(warning);
  expect((await run("ask qa")).stderr).not.toMatch(warning);
  const keyed = await run("ask qa --journal j.jsonl --key staging");
  expect(keyed.stderr).toMatch(/Key: +staging/);
  expect(keyed.stderr).not.toMatch(warning);
  expect((await run("answer j.jsonl", "y\n")).stderr).toMatch(/Key: +staging/);
});

test("the log says how each reply arrived", async () => {
  const { folder, run, json } = workspace();
  writeFileSync(join(folder, "gate.yaml"), "tier: MUST\nid: ship-gate\ncondition: you approve");
  expect((await shell(folder, "yes | holdpoint ask gate.yaml --journal j.jsonl")).code).toBe(0);
  const { ref } = await json("ask env --journal j.jsonl");
  await run(`answer j.jsonl ${ref} staging`);
  await run("ask qa --journal j.jsonl --defaults");
  expect(await json("log j.jsonl --json")).toMatchObject([{ via: "pipe" }, { via: "terminal" }, { via: "default" }]);
  expect((await run("log j.jsonl")).stdout).toMatch(/via: pipe\n.*via: terminal\n.*via: default\n/s);
});
