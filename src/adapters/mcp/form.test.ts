import { describe, expect, test } from "vitest";
import { actingFor, filling, textOf } from "../../../tests/support/mcp-client.ts";
import { connect, PAIRS, said } from "../../../tests/support/mcp-server.ts";
import { sameAnswers } from "../../../tests/support/same-answers.ts";
import { decisions, memoryJournal, pending } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { mcpHoldpoint } from "./index.ts";

async function put(pair, spec, setup, options = {}) {
  const journal = memoryJournal();
  const holdpoint = mcpHoldpoint({ journal, ...options });
  const wrap = (server) => holdpoint.ask(server, "deploy", async (ctx) => said((await ctx.stop(spec)).value));
  const { call, forms } = await connect(pair, wrap, setup);
  const result = await call("deploy");
  const value = result.isError ? undefined : JSON.parse(result.content.at(-1).text);
  return { journal, forms, value, text: textOf(result) };
}

const should = { tier: "SHOULD", action: "Run the load test", details: "Ten minutes", risk: "A slow release" };
const review = { type: "validation", title: "Notes", data: { context: "Ready" } };
const replicas = { name: "replicas", type: "integer", min: 1, max: 5, required: true };
const form = (...fields) => ({ kind: "parameterForm", question: "Settings?", fields });
const withDefaults = [
  should,
  { tier: "MAY", action: "Tidy up" },
  { tier: "SHOULD", action: "What next", options: ["merge", "keep"], default: "merge" },
  { kind: "multiChoice", question: "Which?", options: ["a", "b"], default: ["a"] },
  { kind: "freeText", question: "Tag?", default: "v1" },
  form({ ...replicas, default: 2 }),
];

describe.each(PAIRS)("a %s server and a client of %s", (...pair) => {
  sameAnswers("a form", async (spec, person) => (await put(pair, spec, { person: actingFor(person) })).value);

  test("a client that fills in defaults answers nothing for the person", async () => {
    for (const spec of withDefaults) {
      const person = () => ({ action: "accept", content: {} });
      const { journal, forms, text } = await put(pair, spec, { person, applyDefaults: true });
      expect(JSON.stringify(forms[0].requestedSchema)).not.toContain('"default":');
      expect(text).toContain("waiting");
      expect(await decisions(journal)).toEqual([]);
    }
  });

  test.each([{ action: "accept" }, { action: "cancel", content: { answer: "yes" } }])(
    "%j leaves it pending",
    async (result) => {
      const { journal, text, forms } = await put(pair, should, { person: () => result });
      expect([text, forms.length]).toEqual([expect.stringContaining("waiting"), 1]);
      expect(await pending(journal)).toHaveLength(1);
    },
  );

  test("a decline is neither a yes nor a skip", async () => {
    const { journal, text } = await put(pair, should, {
      person: () => ({ action: "decline", content: { answer: "yes" } }),
    });
    expect(text).toContain("do not go ahead");
    expect((await decisions(journal)).filter(({ skip, value }) => skip || value !== undefined)).toEqual([]);
  });

  test("a number out of range is refused, and asked again", async () => {
    const second = pair[0] === "1.x" ? { answer: "replicas=3" } : { replicas: 3 };
    const { value, forms } = await put(pair, form(replicas), { person: filling({ replicas: 9 }, second) });
    expect([value, forms.length]).toEqual([{ replicas: 3 }, 2]);
  });

  test("a MUST takes its phrase and then its yes, and says why a reply was refused", async () => {
    const spec = { tier: "MUST", condition: "you agree", phrase: "drop it", confirm: true };
    const person = filling({ answer: "yes" }, { answer: "drop it" }, { answer: "yes" });
    const { value, forms } = await put(pair, spec, { person });
    expect(value).toBe(true);
    expect(forms[1].message).toMatch(/^\[MUST\] .*you agree.*\n\[!\] That is not the phrase/);
    expect(forms[0].requestedSchema.properties.answer).toEqual({
      type: "string",
      title: "Your answer",
      description: expect.stringContaining("drop it"),
    });
    expect(forms[2].requestedSchema.properties.answer.enum).toEqual(["no", "yes"]);
  });

  test("a secret never goes through a form", async () => {
    const spec = { kind: "freeText", question: "Token?", secret: true };
    const person = filling({ answer: "from the client" });
    expect(await put(pair, spec, { person })).toMatchObject({ forms: [], text: expect.stringContaining("secret") });
    expect(await put(pair, spec, { person }, { host: scriptedHost(["s3"]) })).toMatchObject({ forms: [], value: "s3" });
  });
});

describe("a form", () => {
  const fill = (spec, content, options?) => put(PAIRS[4], spec, { person: filling(content) }, options);

  test.each([
    [withDefaults[3], { _default: true, answer: [] }, ["a"]],
    [withDefaults[3], { _none: true }, []],
    [withDefaults[4], { _default: true }, "v1"],
    [withDefaults[4], { _default: true, answer: "v2" }, "v2"],
    [withDefaults[4], { _default: false, answer: " " }, undefined],
    [withDefaults[5], { _default: true }, { replicas: 2 }],
    [{ kind: "freeText", question: "Tag?", minLength: 0 }, { _default: true }, ""],
    [form({ name: "canary", type: "boolean", default: true }), { canary: "no" }, { canary: false }],
    [form({ name: "note", type: "string" }), { note: "hi" }, { note: "hi" }],
  ])("is left empty only on purpose (%#)", async (spec, content, expected) => {
    expect((await fill(spec, content)).value).toEqual(expected);
  });

  test("takes the person's own words over an option that may have been picked for them", async () => {
    const { value } = await fill(review, { answer: "A", freeText: "B" });
    expect(value).toMatchObject({ selected: "free", freeText: "B" });
  });

  test("keeps fields named __proto__ and constructor", async () => {
    const spec = form({ name: "__proto__", type: "string" }, { name: "constructor", type: "string" });
    expect((await fill(spec, { _1: "a", _2: "b" })).text).toBe('{"__proto__":"a","constructor":"b"}');
  });

  test("shows the whole view, and no label can act", async () => {
    const options = [{ label: "a\u001b[2J\u202e", description: "the first" }, "b"];
    const { forms } = await fill({ kind: "choice", question: "Which?", details: "Mind the gap", options }, {});
    expect(forms[0].message).toMatch(/Mind the gap.*the first/s);
    expect(forms[0].requestedSchema.properties.answer.enumNames[0]).toMatch(/^[ -~]+: the first$/);
  });

  test.each([
    [should, /^\[SHOULD\] Run the load test\?\nTen minutes\n.*A slow release$/],
    [{ kind: "confirm", question: `Ship ${"this and ".repeat(12)}that?` }, /^\[\?\] Ship .*\n.*that\?$/],
    [{ tier: "MAY", id: "tidy", action: "Tidy up" }, /^\[MAY\] Tidy up\?$/],
    [
      { tier: "MUST", condition: "you approve the drop", details: "3 rows" },
      /^\[MUST\] .*approve the drop\.\n3 rows\n/,
    ],
    [{ tier: "MUST", description: "Drop a table" }, /^\[MUST\] Drop a table\n\S/],
    [{ kind: "confirm", title: "Release", question: "Ship?", details: "v2" }, /^\[\?\] Release: Ship\?\nv2$/],
    [{ ...review, ask: { question: "Publish?" } }, /^\[V\] Notes: Publish\?\nReady\n\S/],
    [{ ...review, title: "n".repeat(70), ask: { question: "Publish?" } }, /^\[V\] Publish\?\nn+\nReady$/],
  ])("spends its first three lines on what is decided (%#)", async (spec, expected) => {
    const { forms } = await fill(spec, {});
    const shown = forms[0].message.split("\n", 3).map((line) => line.slice(0, 74).trim());
    expect(shown.join("\n")).toMatch(expected);
  });

  test("is in French for a French server", async () => {
    const { forms, value } = await fill(should, { answer: "yes" }, { locale: "fr" });
    expect([forms[0].requestedSchema.properties.answer.enumNames, value]).toEqual([["Oui", "Non"], true]);
  });
});
