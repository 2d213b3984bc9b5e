// The released holdpoint, built from this repository's history, on journals that today's writes.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { Guard } from "../../src/guard/guard.ts";
import { answer, createHoldpoint, decisions, pending, run, withdraw } from "../../src/index.ts";
import { fileJournal } from "../../src/journal/stores/file/journal.ts";
import { postgresJournal } from "../../src/postgres.ts";
import { scriptedHost } from "../../src/testing/index.ts";
import { scratchDatabase } from "../support/database.ts";
import { journalPath } from "../support/journals.ts";

const RELEASED = "6d8e294";
const root = fileURLToPath(new URL("../..", import.meta.url));
const hasHistory = spawnSync("git", ["cat-file", "-e", `${RELEASED}^{commit}`], { cwd: root }).status === 0;
if (!hasHistory) console.warn(`Skipped the tests against commit ${RELEASED}, which needs a full clone.`);

let released = {};

beforeAll(async () => {
  if (!hasHistory) return;
  const folder = `${root}node_modules/.cache/released-${RELEASED}`;
  mkdirSync(folder, { recursive: true });
  const archive = execFileSync("git", ["archive", RELEASED, "src", "machines", "renderers"], {
    cwd: root,
    maxBuffer: 1e8,
  });
  execFileSync("tar", ["-x", "-C", folder], { input: archive });
  const entries = ["index", "journal/file/journal", "journal/postgres"];
  const stdin = { contents: entries.map((entry) => `export * from "./src/${entry}.ts";`).join(""), resolveDir: folder };
  buildSync({ stdin, bundle: true, format: "esm", platform: "node", outfile: `${folder}/released.mjs` });
  released = await import(`${folder}/released.mjs`);
});

const STORES = {
  async file() {
    const path = journalPath();
    return [fileJournal(path), () => released.fileJournal(path)];
  },
  async Postgres() {
    const { pool, schema } = await scratchDatabase();
    return [postgresJournal(pool, "run", { schema }), () => released.postgresJournal(pool, "run", { schema })];
  },
};

const go = { kind: "confirm", id: "go", question: "Go?" };
const raise = (journal, spec) =>
  createHoldpoint({ journal })
    .stop(spec)
    .catch((error) => error);

for (const [store, open] of Object.entries(STORES)) {
  const options = { tags: store === "Postgres" ? ["postgres"] : [] };
  describe.skipIf(!hasHistory)(`the released holdpoint, on ${store}`, options, () => {
    test("goes on with a journal that uses nothing new", async () => {
      const [journal, reopen] = await open();
      const workflow = async (ctx) => [
        await ctx.step("build", () => 7),
        await ctx.must({ condition: "it builds", check: () => true, confirm: true }),
        await ctx.ask({ ...go, key: "v1", hold: "the line", call: "support" }),
      ];
      await raise(journal, { ...go, key: "nightly" });
      await raise(journal, { ...go, key: "nightly", question: "Go now?" });
      const { pending: open1 } = await run(workflow, { journal, host: scriptedHost([{ value: true, via: "pipe" }]) });
      await released.answer(reopen(), open1[0].ref, { value: true });
      expect(await released.run(workflow, { journal: reopen() })).toEqual({
        status: "done",
        value: [7, undefined, true],
      });
      expect(await released.pending(reopen())).toMatchObject([{ question: "Go now?" }]);
    });

    test.each([
      ["a deadline", (journal) => raise(journal, { ...go, hold: { deadline: "1h" } })],
      ["approvers", (journal) => raise(journal, { ...go, hold: { approvers: ["lead"] } })],
      ["a withdrawal", async (journal) => withdraw(journal, (await raise(journal, go)).ref)],
      [
        "a tool call",
        (journal) => new Guard({ policy: { x: "MUST" }, journal }).decide({ id: "1", name: "x", input: {} }),
      ],
    ])("refuses a journal with %s, and says to upgrade", async (_, write) => {
      const [journal, reopen] = await open();
      await write(journal);
      await expect(released.pending(reopen())).rejects.toThrow(/format 2.*Upgrade holdpoint/);
    });

    test("wrote `hold` and `call` as data, and they stay data", async () => {
      const [journal, reopen] = await open();
      const spec = {
        tier: "MAY",
        action: "Go",
        key: "v1",
        hold: { approvers: ["lead"], deadline: "1s" },
        call: { tool: "x" },
      };
      const workflow = (ctx) => ctx.may(spec);
      await released.run(workflow, { journal: reopen(), now: () => 0 });
      const [request] = await pending(journal);
      expect([request.expires, request.call]).toEqual([undefined, undefined]);
      await answer(journal, request.ref, { value: true });
      expect(await decisions(journal)).toMatchObject([{ value: true }]);
      expect(await run(workflow, { journal })).toEqual({ status: "done", value: true });
    });
  });
}
