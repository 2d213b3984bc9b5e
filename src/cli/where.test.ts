import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyOfBuild, execute, holdpoint, shell } from "../../tests/support/cli.ts";
import { scratchDatabase } from "../../tests/support/database.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { withoutPassword } from "./password.ts";

function workspace() {
  const folder = folderWith({ sure: "kind: confirm\nid: ship\nquestion: Ship it?" });
  const run = (args, input?) => holdpoint(folder, args, input);
  return { folder, run, json: async (args) => JSON.parse((await run(args)).stdout) };
}

describe.each(["a folder", "a database"])("%s", (kind) => {
  test("holds runs by name", { tags: kind === "a database" ? ["postgres"] : [] }, async () => {
    const { run, json } = workspace();
    const where = kind === "a folder" ? "runs" : (await scratchDatabase()).url;
    expect(await run(`pending ${where}`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/no such|no journal/),
    });
    const { ref } = await json(`ask sure --journal ${where} --run b`);
    await run(`ask sure --journal ${where} --run a`);
    expect(await run(`ask sure --journal ${where}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--run"),
    });
    expect(await json(`pending ${where} --json`)).toMatchObject([{ run: "b", ref }, { run: "a" }]);
    expect((await run(`answer ${where} ${ref} yes --by ops`)).code).toBe(0);
    expect(await run(`answer ${where} ${ref} no`)).toMatchObject({ code: 1, stderr: expect.stringContaining("ops") });
    expect(await json(`ask sure --journal ${where} --run b`)).toMatchObject({ value: true });
    expect(await json(`log ${where} --json`)).toMatchObject([{ run: "b", by: "ops" }]);
    expect(await json(`log ${where} --run a --json`)).toEqual([]);
    expect((await run(`pending ${where} --run c`)).code).toBe(2);
    expect(await json(`log ${where} --verify --json`)).toMatchObject([{ records: 1 }, { records: 3 }]);
    expect(await run(`mcp --journal ${where} --run a`)).toMatchObject({ code: 0 });
  });
});

test("WHERE is ~/.holdpoint if it is left out", async () => {
  const { folder } = workspace();
  const run = (line) => shell(folder, `HOME=$PWD; holdpoint ${line}`);
  expect((await run("pending")).code).toBe(2);
  const { ref } = JSON.parse((await run("ask sure --journal=~/.holdpoint --run a")).stdout);
  expect((await run("pending")).stdout).toContain(ref);
  expect((await run(`answer ${ref} yes`)).code).toBe(0);
  expect((await run("log")).stdout).toContain("-> yes");
});

test.each([
  ["--journal runs --run ../out", "cannot name a run"],
  ["--journal runs --run ..\\out", "cannot name a run"],
  ["--journal j.jsonl --run a", "Leave --run out"],
  ["--journal runs/", "--run NAME"],
  ["--run a", "needs --journal"],
  ["--journal https://inbox.invalid --run a", "an inbox needs a token"],
  ["--journal postgress://me:hunter2@db.invalid --run a", "no place for journals"],
  ["--journal postgres://me:1/hunter2@db.invalid --run a", "Percent-encode"],
  ["postgres://me:hunter2@db.invalid", "one argument too many"],
])("ask %s is refused, and writes nothing", async (flags, message) => {
  const { folder, run } = workspace();
  const { code, stderr } = await run(`ask sure ${flags}`, "y\n");
  expect([code, readdirSync(folder)]).toEqual([2, ["sure"]]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("hunter2");
});

test("a file need not end in .jsonl", async () => {
  const { folder, run } = workspace();
  expect((await run("ask sure --journal gate.log")).code).toBe(3);
  expect(existsSync(join(folder, "gate.log"))).toBe(true);
  expect((await run("pending gate.log")).stdout).toContain("Ship it?");
});

test.each([
  ["postgres://me:p@ss:w@db:5432/app", "postgres://me@db:5432/app"],
  ["postgres://db:5432/app?password=a@b&table=t", "postgres://db:5432/app?table=t"],
  ["postgres://db/app?table=t&password=x", "postgres://db/app?table=t"],
  ["postgres://me@db:5432/app", "postgres://me@db:5432/app"],
  ["runs/a:b@c.jsonl", "runs/a:b@c.jsonl"],
])("%s is printed as %s", (url, printed) => expect(withoutPassword(url)).toBe(printed));

test("a database that is down is a failure, and one without pg says what to install", async () => {
  const { folder, run } = workspace();
  const url = `postgres://me:hunter2@/app?host=${folder}`;
  const down = await run(`pending ${url}`);
  expect([down.code, down.stderr.includes("hunter2")]).toEqual([4, false]);
  copyOfBuild(folder);
  const bare = await execute(["env", "-u", "NODE_PATH", process.execPath, "dist/cli.cjs", "pending", url], folder);
  expect(bare).toMatchObject({ code: 2, stderr: expect.stringContaining("npm install pg") });
});

test("what is listed from a database has no password", { tags: ["postgres"] }, async () => {
  const { run } = workspace();
  const url = `${(await scratchDatabase()).url}&password=hunter2`;
  await run(`ask sure --journal ${url} --run a`);
  for (const args of [`pending ${url}`, `pending ${url} --json`, `log ${url} --verify --json`]) {
    const { code, stdout, stderr } = await run(args);
    expect([code, (stdout + stderr).includes("hunter2")]).toEqual([0, false]);
  }
});
