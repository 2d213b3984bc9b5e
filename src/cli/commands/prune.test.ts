import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, holdpoint } from "../../../tests/support/cli.ts";
import { POSTGRES, scratchDatabase } from "../../../tests/support/database.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { dist, READY, startScript, together } from "../../../tests/support/journals.ts";
import { answer, createHoldpoint, pending, run } from "../../index.ts";
import { isPruned } from "../../journal/tombstone.ts";
import { fileJournal } from "../../node/index.ts";
import { postgresJournal } from "../../postgres.ts";

const longAgo = () => Date.now() - 100 * 86_400_000;
const ship = { kind: "confirm", id: "ship", question: "Ship it?" };
const yes = async () => ({ value: true, by: "ops" });
const release =
  (deploy = () => "payload") =>
  async (ctx) =>
    (await ctx.ask(ship)) && ctx.step("deploy", deploy);
const finish = (journal, now = longAgo) => run(release(), { journal, host: yes, now });

async function place(kind) {
  const folder = folderWith();
  const database = kind === "a database" ? await scratchDatabase() : undefined;
  const where = database?.url ?? join(folder, "runs");
  const open = (name) =>
    database
      ? postgresJournal(database.pool, name, { schema: database.schema })
      : fileJournal(join(where, `${name}.jsonl`));
  const cli = (args, input?) => holdpoint(folder, args.replace("WHERE", where), input);
  /** The number of records in a run, or "pruned". */
  const stateOf = (name) =>
    open(name)
      .read(0)
      .then(
        ({ length }) => length,
        (error) => (isPruned(error) ? "pruned" : Promise.reject(error)),
      );
  /** Starts the command, and resolves once it is asking. */
  async function asking(flags = []) {
    const child = spawn(process.execPath, [CLI, "prune", where, "--older-than", "90d", ...flags], { cwd: folder });
    onTestFinished(() => void child.kill("SIGKILL"));
    const closed = once(child, "close");
    let stderr = "";
    child.stderr.on("data", (text) => {
      stderr += text;
    });
    await vi.waitFor(() => expect(stderr).toMatch(/Remove \d+ runs?\?/), 60_000);
    return { child, closed, stderr: () => stderr };
  }
  /** For a script: defines `open`. */
  const opening = database
    ? `import pg from "pg"; import { postgresJournal } from ${dist("postgres")};
       const pool = new pg.Pool({ connectionString: ${JSON.stringify(POSTGRES)} });
       const open = (name) => postgresJournal(pool, name, { schema: "${database.schema}" });`
    : `import { fileJournal } from ${dist("node")};
       const open = (name) => fileJournal(${JSON.stringify(where)} + "/" + name + ".jsonl");`;
  return { folder, database, open, cli, stateOf, asking, opening };
}

for (const kind of ["a folder", "a database"]) {
  describe(kind, { tags: kind === "a database" ? ["postgres"] : [] }, () => {
    test("removes what is old and finished, and says why it keeps the rest", async () => {
      const { open, cli, stateOf } = await place(kind);
      const now = longAgo;
      for (const name of ["done", "leased"]) await finish(open(name));
      await finish(open("recent"), Date.now);
      for (const name of ["waiting", "answered"]) await run(release(), { journal: open(name), now });
      await answer(open("answered"), (await pending(open("answered")))[0].ref, { value: true }, { now });
      const start = { v: 1, seq: 1, at: new Date(now()).toISOString(), type: "step-started", id: "deploy" };
      await open("crashed").append({ ...start, input: "", checks: [] });
      const lease = await open("leased").lease();

      const { code, stdout } = await cli("prune WHERE --older-than 90d --yes");
      await lease.release();
      expect(code).toBe(0);
      expect(stdout.trim().split("\n")).toEqual(
        [
          /^keep .*answered.*unused/,
          /^keep .*crashed.*unfinished step/,
          /^keep .*leased.*live runner/,
          /^keep .*recent.*too recent/,
          /^keep .*waiting.*open request/,
          /^remove .*done.* 4 records/,
        ].map((line) => expect.stringMatching(line)),
      );
      const names = ["answered", "crashed", "leased", "recent", "waiting", "done"];
      expect(await Promise.all(names.map(stateOf))).toEqual([2, 1, 4, 4, 1, "pruned"]);
    });

    test("asks first, and only a yes removes anything", async () => {
      const { open, cli, stateOf } = await place(kind);
      await finish(open("done"));
      expect((await cli("prune WHERE --older-than 90d", "\n")).code).toBe(3);
      expect((await cli("prune WHERE --older-than 90d", "n\n")).code).toBe(1);
      expect(await stateOf("done")).toBe(4);
      expect((await cli("prune WHERE --older-than 90d", "y\n")).code).toBe(0);
      expect(await stateOf("done")).toBe("pruned");
    });

    test("a pruned name stays taken, for a new handle or an old one, and lists pass over it", async () => {
      const { open, cli } = await place(kind);
      const [old, behind] = [open("done"), open("done")];
      await run(release(), { journal: behind, now: longAgo });
      await finish(old);
      await cli("prune WHERE --older-than 90d --yes");
      const deploy = vi.fn();
      const refusal = { code: "damaged", message: expect.stringContaining("was pruned at") };
      for (const journal of [old, behind, open("done")]) {
        await expect(createHoldpoint({ journal }).step("other", deploy)).rejects.toMatchObject(refusal);
        await expect(run(release(deploy), { journal, host: yes })).rejects.toMatchObject(refusal);
        for (const seq of [1, 2, 3, 4, 5]) {
          const record = { v: 1, seq, at: new Date().toISOString(), type: "shown", id: "late" };
          expect([seq, await journal.append(record).catch(() => false)]).toEqual([seq, false]);
        }
      }
      expect(deploy).not.toHaveBeenCalled();
      for (const args of ["pending WHERE", "log WHERE", "log WHERE --verify", "prune WHERE --older-than 0s"]) {
        expect(await cli(args)).toMatchObject({ code: 0, stdout: "" });
      }
      expect(await cli("log WHERE --run done")).toMatchObject({ code: 4, stderr: expect.stringContaining("pruned") });
    });

    test("an archive is a journal with the same records, and overwrites nothing", async () => {
      const { folder, open, cli, stateOf } = await place(kind);
      await finish(open("done"));
      await createHoldpoint({ journal: open("done"), now: longAgo }).step("large", () => "x".repeat(1_500_000));
      await createHoldpoint({ journal: open("done"), now: longAgo }).step("last", () => 1);
      const records = await open("done").read(0);
      await finish(fileJournal(join(folder, "old/done.jsonl")));
      const other = readFileSync(join(folder, "old/done.jsonl"), "utf8");

      expect((await cli("prune WHERE --older-than 90d --yes --archive old/done.jsonl")).code).toBe(4);
      expect(await stateOf("done")).toBe(8);
      expect((await cli("prune WHERE --older-than 90d --yes --archive old")).code).toBe(0);
      expect(readdirSync(join(folder, "old"))).toEqual(["done.2.jsonl", "done.jsonl"]);
      expect(readFileSync(join(folder, "old/done.jsonl"), "utf8")).toBe(other);
      expect(await fileJournal(join(folder, "old/done.2.jsonl")).read(0)).toEqual(records);
      expect((await cli("log old/done.2.jsonl")).stdout).toContain("answered by ops");
    });

    test("a run that gains a request or a runner while the person decides is kept", async () => {
      const { open, stateOf, asking } = await place(kind);
      for (const name of ["asked", "leased", "idle"]) await finish(open(name));
      const { child, closed, stderr } = await asking();
      await expect(createHoldpoint({ journal: open("asked") }).ask(ship)).rejects.toMatchObject({ code: "suspended" });
      const lease = await open("leased").lease();
      child.stdin.end("y\n");
      await closed;
      await lease.release();
      expect(await Promise.all(["asked", "leased", "idle"].map(stateOf))).toEqual([5, 4, "pruned"]);
      expect(stderr()).toMatch(/Left .*asked.*\nLeft .*leased.*\nRemoved 1 run\./);
    });

    test("against a racing process, each run is either written to or pruned, and never both", async () => {
      const { open, stateOf, asking, opening } = await place(kind);
      const names = Array.from({ length: 20 }, (_, index) => `run-${index + 10}`);
      for (const name of names) await finish(open(name));
      const writer = startScript(`${opening} import { createHoldpoint } from ${dist("index")}; ${READY}
        for (const name of ${JSON.stringify(names)}) {
          const step = createHoldpoint({ journal: open(name) }).step("late", () => 1);
          console.log(await step.then(() => 6, (error) => /was pruned/.test(error.message) ? "pruned" : error.message));
        }
        process.exit();`);
      const { child, closed } = await asking();
      await together([writer]);
      child.stdin.end("y\n");
      const [told] = await Promise.all([writer.rest(), closed]);
      expect((await Promise.all(names.map(stateOf))).map(String)).toEqual(told);
    });

    test("killed in the middle, it loses nothing, and the same command finishes the job", async () => {
      const { folder, open, cli, stateOf, asking } = await place(kind);
      const names = Array.from({ length: 20 }, (_, index) => `run-${index + 10}`);
      for (const name of names) await finish(open(name));
      const { child, closed } = await asking(["--archive", "old"]);
      child.stdin.end("y\n");
      await vi.waitFor(() => expect(readdirSync(join(folder, "old"))).toContain("run-12.jsonl"), {
        interval: 1,
        timeout: 60_000,
      });
      child.kill("SIGKILL");
      await closed;
      expect((await cli("prune WHERE --older-than 90d --archive old --yes")).code).toBe(0);
      expect(await Promise.all(names.map(stateOf))).toEqual(names.map(() => "pruned"));
      const archived = JSON.parse((await cli("log old --verify --json")).stdout);
      expect(archived).toMatchObject(names.map((run) => ({ run, records: 4 })));
    });
  });
}

test("a run id cannot lead its archive out of the folder, and its rows are gone", { tags: ["postgres"] }, async () => {
  const { folder, database, open, cli } = await place("a database");
  for (const name of ["../up", "é".repeat(400)]) await finish(open(name));
  expect((await cli("prune WHERE --older-than 90d --yes --archive old")).code).toBe(0);
  expect(readdirSync(folder)).toEqual(["old"]);
  expect(readdirSync(join(folder, "old"))).toEqual(["%2E.%2Fup.jsonl", expect.stringMatching(/^é+-\w+\.jsonl$/)]);
  const { rows } = await database.pool.query(`select record from ${database.schema}.holdpoint_journal order by seq`);
  const left = rows.map(({ record }) => JSON.parse(record));
  expect(left).toMatchObject([1, 1, 2, 2].map((seq) => ({ seq, pruned: { records: 4 } })));
});

test("a link to a run is not taken for its archive, and a damaged run is kept", async () => {
  const { folder, open, cli } = await place("a folder");
  await finish(open("done"));
  await finish(fileJournal(join(folder, "old/other.jsonl")));
  symlinkSync("../runs/done.jsonl", join(folder, "old/done.jsonl"));
  writeFileSync(join(folder, "runs/bad.jsonl"), "not a journal\n");
  expect((await cli("prune WHERE --older-than 90d --yes --archive old")).code).toBe(4);
  expect(await fileJournal(join(folder, "old/done.2.jsonl")).read(0)).toHaveLength(4);
  expect(readFileSync(join(folder, "runs/bad.jsonl"), "utf8")).toBe("not a journal\n");
});

test("the MCP server begins another run once its project's has been pruned", async () => {
  const { cli } = await place("a folder");
  const served = async () => /with the journal (.*)/.exec((await cli("mcp --journal WHERE")).stderr)[1];
  const first = await served();
  await finish(fileJournal(first));
  await cli("prune WHERE --older-than 90d --yes");
  expect(await served()).toBe(first.replace(/\.jsonl$/, "-2.jsonl"));
});

test.each([
  ["prune --older-than 90d", "WHERE is missing"],
  ["prune WHERE", "--older-than is missing"],
  ["prune WHERE --older-than 90", "such as 90d"],
  ["prune nowhere --older-than 90d", "no such file"],
  ["prune WHERE --older-than 90d --archive runs/", "Name another folder"],
])("%s is bad usage", async (args, message) => {
  const { open, cli, stateOf } = await place("a folder");
  await finish(open("done"));
  expect(await cli(`${args} --yes`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(await stateOf("done")).toBe(4);
});
