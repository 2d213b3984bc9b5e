import { copyFileSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { journalPath } from "../../../../tests/support/journals.ts";
import { answer, decisions, pending, run } from "../../../index.ts";
import { workflow } from "./fixtures/version-1-workflow.js";
import { fileJournal } from "./journal.ts";

// If one of these fails, journals that users already have would break. Fix the code, never the fixture.
const fixture = new URL("fixtures/version-1.jsonl", import.meta.url);

test("the version 1 journal holds every type of record that the manual lists", async () => {
  const page = readFileSync(new URL("../../../../docs/reference/journal-format.md", import.meta.url), "utf8");
  const table = page.slice(page.indexOf("| `type` | Fields")).split("\n\n")[0];
  const documented = [...table.matchAll(/\n\| `([\w-]+)`/g)].map(([, type]) => type);
  const records = await fileJournal(fixture).read(0);
  expect(documented).toHaveLength(10);
  expect(new Set(records.map(({ type }) => type))).toEqual(new Set(documented));
});

test("it says who decided what", async () => {
  expect(await decisions(fileJournal(fixture))).toMatchObject([
    { id: "rotate-announce", value: false, unattended: true },
    { id: "rotate-plan", type: "cancelled", by: "ops", note: "Not before the audit" },
    { id: "rotate-plan", value: "A" },
    { id: "rotate-backup", value: "retry" },
    { id: "generate", value: "rerun" },
    { id: "rotate-drill", value: false, by: "security", skip: "Recovery drill: skipped by user" },
    { question: "Send a notice?", value: true },
    { question: "Send a notice?", value: false },
    { id: "regions", key: "2031", value: ["eu", "apac"] },
  ]);
});

test("it replays with nothing asked or run again, takes an answer, and finishes", async () => {
  const path = journalPath();
  copyFileSync(fixture, path);
  const journal = fileJournal(path);
  const world = { clock: "17:30", hasBackup: vi.fn(), generate: vi.fn(), revoke: vi.fn() };
  const open = await pending(journal);
  expect(open).toMatchObject([{ id: "rotate-revoke" }]);
  expect(await run(workflow(world), { journal })).toEqual({ status: "suspended", pending: open });
  expect(readFileSync(path)).toEqual(readFileSync(fixture));

  await answer(journal, open[0].ref, { text: "revoke" }, { by: "ops" });
  expect(await run(workflow(world), { journal })).toEqual({
    status: "done",
    value: { plan: "A", key: { serial: 7 }, drill: false, notices: [true, false], regions: ["eu", "apac"] },
  });
  expect(world.hasBackup).not.toHaveBeenCalled();
  expect(world.generate).not.toHaveBeenCalled();
  expect(world.revoke).toHaveBeenCalledOnce();
});
