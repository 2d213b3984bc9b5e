import { expect, test } from "vitest";
import { journalOf } from "../../tests/support/journals.ts";
import { answer, decisions, memoryJournal, pending, run } from "../index.ts";

const spec = { type: "validation", title: "Ship" };
const request = { type: "request", ref: "r1", id: "ship", part: "answer", locale: "en", spec };
const numbered = (entries) =>
  journalOf(entries.map((entry, index) => entry && { v: 1, seq: index + 1, at: "2030-01-02T03:04:05Z", ...entry }));

test.each([
  ["null", [null], /is not a record/],
  ["a format that is text", [{ ...request, v: "1" }], /\(v: must be 1 or 2, not "1"\)\. Restore/],
  ["a type that every object has", [{ type: "constructor" }], /unknown type/],
  ["a request with no spec", [{ ...request, spec: null }], /spec: must be a map/],
  ["a request whose spec is wrong", [{ ...request, spec: { kind: "choice" } }], /question: is missing/],
  ["a request that asks nothing", [{ ...request, spec: { type: "info-only" } }], /asks nothing/],
  ["a request in an unknown locale", [{ ...request, locale: "de" }], /locale: must be "en" or "fr"/],
  ["a key that is a number", [{ ...request, key: 1 }], /key: must be text/],
  ["one ref for two requests", [request, { ...request, id: "delete" }], /ref of an earlier request/],
  ["an answer by a map", [request, { type: "answer", ref: "r1", value: "A", by: {} }], /by: must be text/],
  ["refs that are not a list", [request, { type: "stale", refs: 1 }], /refs: must be a list/],
  ['a check that passed "false"', [{ type: "check", id: "ship", passed: "false" }], /must be true or false/],
  ["a step with no checks", [{ type: "step-started", id: "deploy", input: "" }], /checks: is missing/],
])("%s is refused as damage, with its place", async (_name, entries, message) => {
  await expect(pending(numbered(entries))).rejects.toMatchObject({
    code: "damaged",
    line: entries.length,
    message: expect.stringMatching(message),
  });
});

test("a free response that is not text gets no label", async () => {
  const value = { freeText: { toString: 0 } };
  const [decision] = await decisions(numbered([request, { type: "answer", ref: "r1", value }]));
  expect(decision).toMatchObject({ value, label: undefined });
});

test("a name that is not text is refused before it can damage the journal", async () => {
  const journal = memoryJournal();
  const [{ ref }] = (await run((ctx) => ctx.stop(spec), { journal })).pending;
  await expect(answer(journal, ref, { value: "A" }, { by: 7 })).rejects.toMatchObject({
    code: "invalid",
    message: "by: must be text, not 7.",
  });
  expect(await pending(journal)).toHaveLength(1);
});
