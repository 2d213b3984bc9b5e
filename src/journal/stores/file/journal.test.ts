import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, test, vi } from "vitest";
import { journalPath } from "../../../../tests/support/journals.ts";
import { journalConformance } from "../../../testing/journal-conformance.ts";
import { recordOf } from "../../../testing/journal-conformance-case.ts";
import { fileJournal } from "./journal.ts";

afterEach(() => vi.restoreAllMocks());

async function fileHandlePrototype() {
  const handle = await open(process.execPath);
  await handle.close();
  return Object.getPrototypeOf(handle);
}

describe("conformance", () => {
  const cases = journalConformance(() => {
    const path = journalPath();
    return { open: () => fileJournal(path), erase: () => fs.rmSync(path) };
  });
  for (const { name, run } of cases) test(name, run);
});

test("reading a missing journal creates nothing", async () => {
  const folder = dirname(journalPath());
  expect(await fileJournal(join(folder, "a/b/run.jsonl")).read(0)).toEqual([]);
  expect(fs.readdirSync(folder)).toEqual([]);
});

test("the first write makes the folders and a private file, and leaves nothing else", async () => {
  const path = join(dirname(journalPath()), "a/b/run.jsonl");
  const journal = fileJournal(pathToFileURL(path));
  const lease = await journal.lease();
  await journal.append(recordOf(1));
  await lease.release();
  expect(fs.readdirSync(dirname(path))).toEqual(["run.jsonl"]);
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
});

test("each line is a record, with the hash of the previous hash and of the line without its own", async () => {
  const path = journalPath();
  for (const seq of [1, 2]) await fileJournal(path).append(recordOf(seq, "é\n"));
  let expected = "";
  let hash = "";
  for (const seq of [1, 2]) {
    const record = recordOf(seq, "é\n");
    hash = createHash("sha256")
      .update(hash + JSON.stringify(record))
      .digest("hex");
    expected += `${JSON.stringify({ ...record, hash })}\n`;
  }
  expect(fs.readFileSync(path, "utf8")).toBe(expected);
});

test("an append syncs its record, and the first syncs the folder too", async () => {
  const path = journalPath();
  const synced = [];
  vi.spyOn(await fileHandlePrototype(), "sync").mockImplementation(async function () {
    const stats = await this.stat();
    synced.push(stats.isDirectory() ? "folder" : stats.size);
  });
  await fileJournal(path).append(recordOf(1));
  const { size } = fs.statSync(path);
  await fileJournal(path).append(recordOf(2));
  expect(synced).toEqual(["folder", size, 2 * size]);
});

test("a record whose sync fails never counts, even for someone who was reading at that moment", async () => {
  const path = journalPath();
  const journal = fileJournal(path);
  await journal.append(recordOf(1));
  let seen: unknown;
  vi.spyOn(await fileHandlePrototype(), "sync").mockImplementationOnce(async () => {
    seen = fileJournal(path).read(0);
    await new Promise((later) => setTimeout(later, 100));
    throw new Error("EIO: i/o error, fsync");
  });
  await expect(journal.append(recordOf(2, "lost"))).rejects.toMatchObject({ code: "storage" });
  expect(await seen).toEqual([recordOf(1)]);
  expect(await journal.append(recordOf(2))).toBe(true);
  expect(await fileJournal(path).read(0)).toEqual([recordOf(1), recordOf(2)]);
});

test("later reads and appends do not read old records again", async () => {
  const journal = fileJournal(journalPath());
  await journal.append(recordOf(1, "x".repeat(100_000)));
  const read = vi.spyOn(await fileHandlePrototype(), "read");
  await journal.append(recordOf(2));
  expect(await journal.read(1)).toEqual([recordOf(2)]);
  const bytes = read.mock.calls.reduce((sum, [, , length]) => sum + length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(1000);
});

test.each([
  ["a folder", (path) => fs.mkdirSync(path)],
  ["a named pipe", (path) => execFileSync("mkfifo", [path])],
  ["a link to itself", (path) => fs.symlinkSync(path, path)],
])("%s is a storage failure that names the path", async (_, make) => {
  const path = journalPath();
  make(path);
  const failure = { code: "storage", message: expect.stringContaining(path) };
  await expect(fileJournal(path).read(0)).rejects.toMatchObject(failure);
  await expect(fileJournal(path).append(recordOf(1))).rejects.toMatchObject(failure);
  expect(fs.readdirSync(dirname(path))).toEqual(["run.jsonl"]);
});

test.each(["", undefined])("the path %j is refused at once", (path) => {
  expect(() => fileJournal(path)).toThrow(expect.objectContaining({ code: "invalid" }));
});
