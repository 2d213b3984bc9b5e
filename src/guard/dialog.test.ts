import { expect, test } from "vitest";
import { needsNames, noBecause, typedArguments } from "./dialog.ts";
import { plainLine, plainView } from "./plain.ts";
import { checkTimeout } from "./timeout.ts";

const prompt = { call: { tool: "deploy" }, spec: { phrase: " no, really " }, locale: "en" };

test("a no with a reason is read as one, unless it is the phrase or no tool call is held", () => {
  for (const text of ["no, not today", " No : not today "])
    expect(noBecause(text, prompt)).toEqual({ value: false, note: "not today" });
  for (const text of ["no.", "yes, go", "nothing, go", " no, really "])
    expect(noBecause(text, prompt), text).toBeUndefined();
  expect(noBecause("no, not today", { ...prompt, call: undefined })).toBeUndefined();
});

test("a dialog must name people only for a hold that does", () => {
  expect([{ quorum: 2 }, { deadline: "1h" }].map((hold) => needsNames({ hold }))).toEqual([true, false]);
});

test("typed arguments are JSON, or else stay text", () => {
  expect(['{"a":1}', "{a"].map(typedArguments)).toEqual([{ a: 1 }, "{a"]);
});

test("a dialog gets no frame, and a label is one line in which nothing can act", () => {
  expect(plainView({ title: "Deploy", sections: [] })).toBe("Deploy");
  expect(plainLine("a\n  b\u202e")).toMatch(/^a b[ -~]+$/);
});

test("a wait is a day unless it is given, and is never so long that its timer would fire at once", () => {
  const day = 86_400_000;
  expect([undefined, 1, 24 * day].map((timeout) => checkTimeout(timeout))).toEqual([day, 1, 24 * day]);
  for (const timeout of [0, 1.5, 24 * day + 1, Infinity])
    expect(() => checkTimeout(timeout)).toThrow(expect.objectContaining({ code: "invalid", path: ["timeout"] }));
});
