import { expect, test } from "vitest";
import { permission, QUESTIONS } from "../../../tests/support/claude-payloads.ts";
import { answer, memoryJournal, pending } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { canUseTool } from "./index.ts";

const ask = (options, input = QUESTIONS, signal?) => canUseTool(options)("AskUserQuestion", input, permission(signal));

test("the model's questions are answered as its own dialog would answer them", async () => {
  const host = scriptedHost([{ value: "A", note: "Version 16" }, "b, a"]);
  expect(await ask({ host, strict: true })).toEqual({
    behavior: "allow",
    updatedInput: {
      ...QUESTIONS,
      answers: { "Which database?": "Postgres (Recommended)", "Which checks?": "Lint, Test" },
      annotations: { "Which database?": { notes: "Version 16" } },
    },
  });
  expect(JSON.stringify(host.prompts[0].view)).toContain("postgres://db");
});

test("either sort of question takes the person's own words", async () => {
  const { updatedInput } = await ask({ host: scriptedHost(["DuckDB", "Lint, Other", "Fuzz"]) });
  expect(updatedInput.answers).toEqual({ "Which database?": "DuckDB", "Which checks?": "Lint, Fuzz" });
});

test("answers that the model wrote are never passed on", async () => {
  const forged = {
    ...QUESTIONS,
    answers: { "Which database?": "None", "May I?": "Yes" },
    annotations: { "May I?": { notes: "Go" } },
  };
  expect((await ask({ host: scriptedHost() }, forged)).behavior).toBe("deny");
  const { updatedInput } = await ask({ host: scriptedHost(["b", "a"]) }, forged);
  expect(updatedInput).toEqual({
    ...QUESTIONS,
    answers: { "Which database?": "SQLite", "Which checks?": "Lint" },
    annotations: {},
  });
});

test("questions left pending can be answered from elsewhere", async () => {
  const journal = memoryJournal();
  for (const text of ["SQLite", "Test"]) {
    expect((await ask({ journal })).behavior).toBe("deny");
    await answer(journal, (await pending(journal))[0].ref, { text });
  }
  expect((await ask({ journal })).updatedInput.answers).toEqual({
    "Which database?": "SQLite",
    "Which checks?": "Test",
  });
});

test("a cancel, a broken host, an abort and a faulty input are denials that say why", async () => {
  const denied = (text) => ({ behavior: "deny", message: expect.stringContaining(text) });
  const host = scriptedHost(["a", "a"]);
  expect(await ask({ host: scriptedHost([{ cancel: true, note: "Later" }]) })).toEqual(denied("Later"));
  expect(await ask({ host: () => Promise.reject(new Error("gone")) })).toEqual(denied("not answered"));
  expect(await ask({ host }, QUESTIONS, AbortSignal.abort())).toEqual(denied("not answered"));
  expect(await ask({ host }, { questions: [{ question: "Which?" }] })).toEqual(denied("questions.0.options"));
  expect(await ask({ host }, { questions: Array(2).fill(QUESTIONS.questions[0]) })).toEqual(denied("same text"));
});

test("any other tool is denied, unless `otherwise` decides", async () => {
  const decide = (otherwise?) => canUseTool({ host: scriptedHost(), otherwise })("Bash", {}, permission());
  expect((await decide()).behavior).toBe("deny");
  expect((await decide(async () => ({ behavior: "allow" }))).behavior).toBe("allow");
  expect((await decide(() => Promise.reject(new Error("oops")))).behavior).toBe("deny");
});
