import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { replyTo, scripted } from "../../../tests/support/stops.ts";
import { answer, memoryJournal, pending, render, run } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";

const question = "Which?";
const files = Array.from({ length: 10_000 }, (_, index) => `src/file-${index}.ts`);

test.each([
  [{ kind: "choise" }, /Did you mean "choice"/],
  [{ kind: "choice" }, /options: is missing/],
  [{ kind: "choice", options: [] }, /options: is empty/],
  [{ kind: "choice", options: ["a", { label: "a (Recommended)" }] }, /options\[1\]: repeats the label "a"/],
  [{ kind: "choice", options: ["a", { label: "b", key: "B" }] }, /options\[0\]: needs a key/],
  [{ kind: "choice", options: ["a"], default: "b" }, /default: "b" is not among the options/],
  [{ kind: "choice", options: [{ label: "a", disabled: true }] }, /options\[0\].disabled: is not part/],
  [{ kind: "multiChoice", options: ["a"], min: 2 }, /min: is 2/],
  [{ kind: "fileSelect", files: [...files, "one more"] }, /more than 10,000/],
  [{ kind: "fileSelect", files: ["a"], max: 1 }, /multiple: must be true/],
  [{ kind: "freeText", pattern: "(" }, /pattern: is not a valid/],
  [{ kind: "freeText", pattern: /a/i }, /pattern: cannot have the flags/],
  [{ kind: "freeText", secret: true, default: "x" }, /a secret cannot have one/],
  [{ kind: "freeText", secrt: true }, /Did you mean "secret"/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "int" }] }, /fields\[0\].type: must be "string"/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "integer", maxx: 1 }] }, /fields\[0\].maxx: is not part/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "integer", max: 1, default: 2 }] }, /default: 2 does not fit/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "enum" }] }, /options: is missing/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "string", options: ["a"] }] }, /options: is only for.*enum/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "integer", pattern: "1" }] }, /pattern: is only for.*string/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "string", min: 1 }] }, /min: is only for.*number/],
  [{ kind: "parameterForm", fields: [{ name: "n", type: "enum", values: ["a"] }] }, /values: is not part.*options/],
  [{ kind: "choice", options: [{ name: "a" }] }, /options\[0\]: must be text, or a map with a label/],
  [{ kind: "confirm", blocks: [{ block: "panel", title: "Options", blocks: [] }] }, /blocks\[0\].block: must be/],
])("a wrong spec says where and why (%#)", (spec, message) => {
  expect(() => render({ question, ...spec })).toThrow(message);
});

test("one file or many are picked from 10,000", async () => {
  const spec = { kind: "fileSelect", question, files };
  expect(await replyTo(spec, "10000")).toBe("src/file-9999.ts");
  expect(await replyTo({ ...spec, multiple: true }, "src/file-7.ts, 1")).toEqual(["src/file-0.ts", "src/file-7.ts"]);
});

test("a confirm shows its context", () => {
  expect(render({ kind: "confirm", question, context: { rows: 4812 } })).toContain("4812");
});

test.each([
  [
    { kind: "choice", options: ["a", "b"] },
    { type: "string", enum: ["a", "b"] },
  ],
  [
    { kind: "multiChoice", options: ["a"], min: 1 },
    { type: "array", items: { type: "string", enum: ["a"] }, uniqueItems: true, minItems: 1, maxItems: 1 },
  ],
  [
    { kind: "freeText", maxLength: 9, secret: true },
    { type: "string", maxLength: 9, writeOnly: true },
  ],
  [{ kind: "confirm" }, { type: "boolean" }],
  [
    { kind: "fileSelect", files: ["a"], default: "a" },
    { type: "string", enum: ["a"], default: "a" },
  ],
  [
    { kind: "parameterForm", fields: [{ name: "n", type: "integer", min: 0, required: true }] },
    {
      type: "object",
      properties: { n: { type: "integer", title: "n", minimum: 0 } },
      required: ["n"],
      additionalProperties: false,
    },
  ],
])("the prompt holds the schema of the answer (%#)", async (spec, schema) => {
  const { ctx, host } = scripted();
  await expect(ctx.ask({ question, ...spec })).rejects.toMatchObject({ code: "suspended" });
  expect(host.prompts[0].schema).toStrictEqual(schema);
});

describe("a validator", () => {
  const validators = [
    v.pipe(v.string(), v.digits("Digits only."), v.transform(Number)),
    z
      .string()
      .refine(async (text) => /^\d+$/.test(text), "Digits only.")
      .transform(Number),
  ];

  test.each(validators)("refuses, and transforms, on a replay too (%#)", async (validate) => {
    const host = scriptedHost(["x", "80"]);
    const options = { host, journal: memoryJournal() };
    const workflow = (ctx) => ctx.ask({ kind: "freeText", question, validate });
    expect([await run(workflow, options), await run(workflow, options)]).toEqual(
      Array(2).fill({ status: "done", value: 80 }),
    );
    expect(host.prompts.map(({ refusal }) => refusal?.message)).toEqual([undefined, "Digits only."]);
  });

  test("turns down an answer from elsewhere, and the question is asked again with the reason", async () => {
    const journal = memoryJournal();
    const workflow = (ctx) => ctx.ask({ kind: "freeText", question, validate: validators[0] });
    await answer(journal, (await run(workflow, { journal })).pending[0].ref, { text: "x" });
    const host = scriptedHost(["8"]);
    await answer(journal, (await run(workflow, { journal })).pending[0].ref, host);
    expect(host.prompts[0].refusal.message).toBe("Digits only.");
    expect(await run(workflow, { journal })).toEqual({ status: "done", value: 8 });
  });
});

test("a secret reaches no journal, event or prompt, needs a live host, and is asked again on replay", async () => {
  const journal = memoryJournal();
  const events = [];
  const host = scriptedHost(["hunter1", "tok-hunter2", "tok-hunter3", "stop"]);
  const workflow = async (ctx) => {
    const token = await ctx.ask({
      kind: "freeText",
      question,
      secret: true,
      validate: v.pipe(v.string(), v.startsWith("tok-")),
    });
    await ctx.step("login", () => Promise.reject(new Error(`bad token ${token}`)), { input: { token } });
  };
  await run(workflow, { journal });
  await expect(answer(journal, (await pending(journal))[0].ref, { text: "tok-hunter0" })).rejects.toThrow(/secret/);
  const options = { journal, host, onEvent: (event) => events.push(event) };
  await expect(run(workflow, options)).rejects.toThrow("bad token tok-hunter2");
  expect(await run(workflow, options)).toMatchObject({ status: "blocked" });
  expect(JSON.stringify([await journal.read(0), events, host.prompts])).not.toContain("hunter");
});

test("a secret is masked in what a check throws, also as its validator gave it", async () => {
  const journal = memoryJournal();
  const events = [];
  const workflow = async (ctx) => {
    const validate = v.pipe(v.string(), v.toUpperCase());
    const token = await ctx.ask({ kind: "freeText", question, secret: true, validate });
    const check = () => Promise.reject(new Error(`bad ${token.trim()} or ${token.toLowerCase().trim()}`));
    await ctx.must({ condition: "the login works", check });
  };
  await run(workflow, { journal, host: scriptedHost([" hunter2 "]), onEvent: (event) => events.push(event) });
  const kept = JSON.stringify([await journal.read(0), events]);
  expect(kept).toContain("bad *** or ***");
  expect(kept).not.toMatch(/hunter/i);
});

test("a listener cannot change an answer", async () => {
  const { ctx } = scripted(["a, b"], { onEvent: ({ value }) => value?.pop() });
  expect(await ctx.ask({ kind: "multiChoice", question, options: ["a", "b"] })).toEqual(["a", "b"]);
});
