import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { journalPath } from "../../tests/support/journals.ts";
import { survivors } from "../../tests/support/soak.ts";
import { listDecisions } from "../inbox/decisions.ts";
import { answer, createHoldpoint, decisions, memoryJournal, pending, run } from "../index.ts";
import { fileJournal } from "./stores/file/journal.ts";

const COUNT = 6;
const large = (name) => `${name} `.repeat(400_000).slice(0, 400_000);
const names = Array.from({ length: COUNT }, (_, index) => `n${index}`);
const form = (key) => ({
  kind: "parameterForm",
  question: "Text?",
  key,
  details: large(key),
  fields: [{ name: "text", type: "string" }],
});
const host = async ({ spec }) => ({ value: { text: large(`answer ${spec.key}`) } });

const workflow = (work) => async (ctx) => {
  const seen = [];
  for (const key of names) seen.push(await ctx.ask(form(key)), await ctx.step("read", () => work(key), { key }));
  return seen;
};
const result = (key) => ({ text: large(`result ${key}`) });
const expected = names.flatMap((key) => [{ text: large(`answer ${key}`) }, result(key)]);

/** A wrapper that notes each payload that it is asked for. */
function watched(store, passesPage = true) {
  const payloads = [];
  async function read(after, page) {
    const records = await (passesPage ? store.read(after, page) : store.read(after));
    for (const { spec, value, result } of records)
      if (spec ?? value ?? result) payloads.push(new WeakRef(spec ?? value ?? result));
    return records;
  }
  return { journal: { ...store, read }, payloads };
}

describe.each([
  ["memory", () => memoryJournal()],
  ["a file", () => fileJournal(journalPath())],
])("large payloads in %s", (_, open) => {
  async function finished() {
    const store = open();
    expect(await run(workflow(result), { journal: store, host })).toEqual({ status: "done", value: expected });
    return store;
  }

  test("are not kept by a reader, a listing or a replay", async () => {
    const { journal, payloads } = watched(await finished());
    expect(await pending(journal)).toEqual([]);
    const listed = await listDecisions(journal);
    expect(payloads).toHaveLength(2 * 3 * COUNT);
    expect(await survivors(payloads)).toBe(0);
    expect(await listed[2].load()).toMatchObject({ spec: form("n2"), value: expected[4] });
    await run((ctx) => ctx.ask(form("n0")), { journal });
    expect(await survivors(payloads)).toBe(0);
    expect(await pending(journal)).toEqual([]);
  });

  test.each([true, false])("are replayed and logged whole, in linear reads (page passed on: %s)", async (passes) => {
    const { journal, payloads } = watched(await finished(), passes);
    const work = vi.fn();
    expect(await run(workflow(work), { journal })).toEqual({ status: "done", value: expected });
    expect(
      await createHoldpoint({ journal })
        .ask(form("other"))
        .catch(({ code }) => code),
    ).toBe("suspended");
    expect(work).not.toHaveBeenCalled();
    expect(payloads.length).toBeLessThanOrEqual(4 * COUNT);
    const log = await decisions(journal);
    expect(log.map(({ spec, value }) => [spec, value])).toEqual(names.map((key, at) => [form(key), expected[2 * at]]));
    expect(payloads.length).toBeLessThanOrEqual(10 * COUNT);
  });

  test("stay whole while their requests are open", async () => {
    const store = open();
    const raised = await run((ctx) => Promise.all(names.map((key) => ctx.ask(form(key)))), { journal: store });
    await answer(store, raised.pending[1].ref, { value: { text: "done" } });
    expect((await pending({ ...store })).map(({ spec }) => spec)).toEqual(names.toSpliced(1, 1).map(form));
  });
});

test("a result that was edited after the file was first read is not replayed", async () => {
  const path = journalPath();
  const ctx = createHoldpoint({ journal: fileJournal(path) });
  for (const key of names) await ctx.step("read", () => result(key), { key });
  writeFileSync(path, readFileSync(path, "utf8").replace("result n1", "edited n1"));
  await expect(ctx.step("read", vi.fn(), { key: "n1" })).rejects.toMatchObject({ code: "damaged", line: 4 });
});

test("a file that was saved again with other line endings is still read in pages", async () => {
  const path = journalPath();
  const journal = fileJournal(path);
  await run(workflow(result), { journal, host });
  writeFileSync(path, readFileSync(path, "utf8").replaceAll("\n", "\r\n\r\n"));
  expect(await run(workflow(vi.fn()), { journal })).toEqual({ status: "done", value: expected });
});

test("a result is read again after a failure that passes", async () => {
  const store = memoryJournal();
  const failures = [Object.assign(new Error("reset"), { code: "ECONNRESET" })];
  const read = (after, page) =>
    page.bytes === 1 && failures.length ? Promise.reject(failures.pop()) : store.read(after, page);
  const ctx = createHoldpoint({ journal: { ...store, read } });
  await ctx.step("read", () => result("n0"), { key: "n0" });
  expect(await ctx.step("read", vi.fn(), { key: "n0" })).toEqual(result("n0"));
  expect(failures).toEqual([]);
});
