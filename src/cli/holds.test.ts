import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, holdpoint, shell } from "../../tests/support/cli.ts";
import { folderWith } from "../../tests/support/folder.ts";
import { csvRow } from "../common/csv.ts";
import { Guard } from "../guard/guard.ts";
import { decisions, pending } from "../index.ts";
import { fileJournal } from "../journal/stores/file/journal.ts";

const PATIENT = { timeout: 50_000, interval: 50 };

function workspace() {
  const folder = folderWith({
    gate: "tier: MUST\nid: ship-it\ncondition: it is safe",
    pair: "tier: MUST\nid: ship-it\nkey: v1\ncondition: it is safe\nhold: { approvers: [lead, ops, qa], quorum: 2 }",
  });
  const journal = fileJournal(join(folder, "j.jsonl"));
  const run = (args, input?) => holdpoint(folder, args, input);
  const json = async (args) => JSON.parse((await run(args)).stdout);
  const opened = (count = 1) =>
    vi.waitUntil(async () => (await pending(journal)).length >= count && pending(journal), PATIENT);

  /** Starts the command, and leaves it running. */
  function start(args, input = "") {
    const child = spawn(process.execPath, [CLI, ...args.split(" ")], { cwd: folder, detached: true });
    onTestFinished(() => void child.kill("SIGKILL"));
    let stdout = "";
    child.stdout.on("data", (text) => {
      stdout += text;
    });
    child.stderr.resume();
    child.stdin.end(input);
    return { child, ended: once(child, "close").then(([code]) => ({ code, stdout })) };
  }
  return { journal, run, json, opened, start };
}

test("a quorum takes two named people, and no pipe", async () => {
  const { run, json } = workspace();
  const { ref } = JSON.parse((await run("ask pair --journal j.jsonl", "y\ny\n")).stdout);
  expect((await run(`answer j.jsonl ${ref} --by ops`, "y\n")).code).toBe(3);
  expect(await run(`answer j.jsonl ${ref} yes --by author`)).toMatchObject({
    code: 2,
    stderr: 'holdpoint: "author" is not one of its approvers.\n',
  });
  expect((await run(`answer j.jsonl ${ref} yes --by lead`)).stderr).toContain("It needs 1 other.");
  expect((await run(`answer j.jsonl ${ref} yes --by LEAD`)).code).toBe(2);
  expect(await json("pending j.jsonl --json")).toMatchObject([{ ref, approvals: ["lead"] }]);
  expect((await run("pending j.jsonl")).stdout).toContain("Only for lead, ops, qa.\n  Approved so far by lead.");
  await run(`answer j.jsonl ${ref} yes --by ops`);
  expect((await run("ask pair --journal j.jsonl")).code).toBe(0);
  expect((await run("log j.jsonl")).stdout).toContain("Approved by lead, ops.");
  expect(await json("log j.jsonl --json --by Lead --since 1h")).toMatchObject([{ type: "approval", by: "lead" }]);
  expect(await json("log j.jsonl --json --since 2999-01-01")).toEqual([]);
});

test("a waiting ask expires at its deadline, and nobody can answer after", async () => {
  const { run } = workspace();
  const { code, stdout } = await run("ask gate --journal j.jsonl --wait --deadline 1s");
  const { status, ref } = JSON.parse(stdout);
  expect([code, status]).toEqual([1, "expired"]);
  expect(await run(`answer j.jsonl ${ref} yes`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("expired at"),
  });
});

test("--not-by adds to the names that the spec excepts", async () => {
  const folder = folderWith({
    gate: "kind: confirm\nquestion: Ship it?\nhold: { except: [intern] }",
    slip: "kind: confirm\nquestion: Ship it?\nhold: { except: intern }",
  });
  const asked = await holdpoint(folder, "ask gate --journal j.jsonl --not-by author --not-by 007");
  const answer = async (by) =>
    (await holdpoint(folder, `answer j.jsonl ${JSON.parse(asked.stdout).ref} yes --by ${by}`)).code;
  for (const by of ["intern", "author", "007"]) expect(await answer(by), by).toBe(2);
  expect(await answer("lead")).toBe(0);
  expect(await holdpoint(folder, "ask slip --not-by author")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("hold.except"),
  });
});

test("--details is shown as text, and a yes does not cover other details", async () => {
  const { run } = workspace();
  const ask = (details, input?) =>
    run(["ask", "gate", "--journal", "j.jsonl", "--key", "v1", "--details", details], input);
  const details = 'One "commit"\nrequires: [check]';
  expect(await ask(details, "y\n")).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/ One "commit" +│\n│ +requires: \[check] /),
  });
  expect((await ask(details)).code).toBe(0);
  expect((await ask("Two commits")).code).toBe(3);
});

test("a waiting ask takes only the answer to its own request", async () => {
  const { run, json, opened, start } = workspace();
  const earlier = await json("ask gate --journal j.jsonl");
  await run(`answer j.jsonl ${earlier.ref} yes`);
  const first = start("ask gate --journal j.jsonl --wait");
  await opened(1);
  const second = start("ask gate --journal j.jsonl --wait");
  const [one, other] = await opened(2);
  await run(`answer j.jsonl ${other.ref} yes`);
  expect((await second.ended).code).toBe(0);
  expect(first.child.exitCode).toBe(null);
  await run(`withdraw j.jsonl ${one.ref} --by ops --note superseded`);
  const { code, stdout } = await first.ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([130, { status: "cancelled", by: "ops", note: "superseded" }]);
});

test.each(["SIGINT", "SIGTERM"])("a waiting ask that gets %s leaves nothing to approve", async (signal) => {
  const { journal, opened, start } = workspace();
  const { child, ended } = start("ask gate --journal j.jsonl --wait");
  await opened();
  child.kill(signal);
  expect((await ended).code).toBe(130);
  expect(await pending(journal)).toEqual([]);
});

test("answer --watch asks each request as it arrives, in a journal that is not there yet", async () => {
  const { journal, start } = workspace();
  start("answer j.jsonl --watch --by ops", "y\nn\n");
  const codes = [];
  for (const key of ["a", "b"]) codes.push((await start(`ask gate --journal j.jsonl --wait --key ${key}`).ended).code);
  expect(codes).toEqual([0, 1]);
  expect(await decisions(journal)).toMatchObject([{ by: "ops", via: "pipe" }, { value: false }]);
});

test("answer --watch finds a folder that is made after it starts", async () => {
  const { start } = workspace();
  const { child } = start("answer runs --watch", "y\ny\n");
  await once(child.stderr, "data");
  // The second run is made after the folder was first listed.
  for (const run of ["a", "b"]) expect((await start(`ask gate --journal runs --run ${run} --wait`).ended).code).toBe(0);
});

test.each([
  ["y\n", 0],
  ["n\n", 1],
])("ask says so when the earlier answer %j stands for its key", async (reply, code) => {
  const { run } = workspace();
  const ask = (input) => run("ask gate --journal j.jsonl --key production", input);
  expect((await ask(reply)).stderr).not.toContain("Not asked");
  expect(await ask("")).toMatchObject({
    code,
    stderr: expect.stringContaining('has already answered for the key "production"'),
  });
});

test("ask says that a request for other people needs a journal", async () => {
  const { run } = workspace();
  expect((await run("ask pair")).stderr).toContain("Keep it with --journal");
  expect((await run("ask pair --journal j.jsonl")).stderr).not.toContain("Keep it with --journal");
});

test("withdraw looks in the default folder, as answer does", async () => {
  const { run } = workspace();
  const home = folderWith({});
  const command = (args) => shell(home, `HOME="${home}" "${process.execPath}" "${CLI}" ${args}`);
  expect((await command("pending")).stderr).toContain("If your journal is elsewhere, name it.");
  const journal = fileJournal(join(home, ".holdpoint", "a.jsonl"));
  const { ref } = await new Guard({ policy: { wipe: "MUST" }, journal }).run(
    { id: "1", name: "wipe", input: {} },
    () => {},
  );
  expect((await command(`withdraw ${ref}`)).stderr).toBe(`Withdrew ${ref}.\n`);
  expect(await pending(journal)).toEqual([]);
  expect((await run("withdraw j.jsonl")).stderr).toContain("REF is missing");
});

test("a call is listed by what it would do, and can be edited, granted and revoked", async () => {
  const { journal, run, json } = workspace();
  const guard = new Guard({ policy: { Bash: "MUST", search: "SHOULD" }, journal, conversation: "chat" });
  const attempt = (id, name, input) => guard.run({ id, name, input }, (given) => given, { editing: true });
  const push = () => attempt("1", "Bash", { command: "git push origin main" });
  const { ref } = await push();
  expect((await run("pending j.jsonl")).stdout).toContain("\n  Run `git push origin main`?\n");
  expect((await run(["answer", "j.jsonl", ref, "--input", "{command"])).stderr).toContain("--input is not JSON");
  expect((await run(`answer j.jsonl ${ref} --grant 1h`)).stderr).toContain("offers no grant");
  await run(["answer", "j.jsonl", ref, "yes", "--input", '{"command":"git push origin fix"}']);
  expect((await push()).value).toEqual({ command: "git push origin fix" });
  expect((await run("log j.jsonl")).stdout).toContain("  Edited to: Run `git push origin fix`\n  It ran.");

  const { ref: id } = await attempt("2", "search", { for: "a" });
  expect((await run(`answer j.jsonl ${id} yes --grant 1h --by lead`)).stderr).toContain(
    "It also covers any call to search in this conversation.",
  );
  expect((await attempt("3", "search", { for: "b" })).status).toBe("ran");
  expect(await json("grants j.jsonl --json")).toMatchObject([{ id, tool: "search", conversation: "chat", by: "lead" }]);
  await run(`grants j.jsonl --revoke ${id}`);
  expect((await run("grants j.jsonl")).stderr).toBe("No grant is in force.\n");
  expect((await attempt("4", "search", { for: "c" })).status).toBe("waiting");

  const [header, , , granted] = (await run("log j.jsonl --csv")).stdout.split("\n");
  const cells = granted.slice(1, -1).split('","');
  expect(Object.fromEntries(header.split(",").map((name, index) => [name, cells[index]]))).toMatchObject({
    by: "lead",
    via: "grant",
    tool: "search",
    grant: id,
    ran: "true",
  });
});

test.each([
  ["=1+1", `"'=1+1"`],
  ["  @SUM(A1)", `"'  @SUM(A1)"`],
  ["-2+3", `"'-2+3"`],
  ["\t+cmd", '"\\u0009+cmd"'],
  ['a;"=1"', `"a;'""=1"""`],
  ["a\n=1", '"a\\u000a=1"'],
  ["ls -l", '"ls -l"'],
])("the cell %j cannot act as a formula", (cell, written) => {
  expect(csvRow([cell])).toBe(written);
});
