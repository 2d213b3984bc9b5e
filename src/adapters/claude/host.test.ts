import { expect, test } from "vitest";
import { silences } from "../../../tests/support/claude-payloads.ts";
import { sameAnswers } from "../../../tests/support/same-answers.ts";
import { createHoldpoint } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { askUserQuestionHost, fromAskUserQuestion, toAskUserQuestion } from "./index.ts";

async function promptOf(spec) {
  const host = scriptedHost();
  await createHoldpoint({ host })
    .stop(spec)
    .catch(() => {});
  return host.prompts[0];
}

/** Gives each card, or the chat, the next of these answers. */
async function put(spec, ...typed) {
  const shown = [];
  const host = askUserQuestionHost({
    async ask({ questions }) {
      shown.push(...questions);
      return { answers: Object.fromEntries(questions.map(({ question }) => [question, typed.shift()])) };
    },
    text: async (text) => shown.push(text) && typed.shift(),
  });
  const outcome = await createHoldpoint({ host })
    .stop(spec)
    .catch(({ code }) => ({ code }));
  return { ...outcome, shown };
}

sameAnswers("AskUserQuestion", async (spec, person) => {
  const prompt = await promptOf(spec);
  const { value } = await person(prompt, {});
  const cards = toAskUserQuestion(prompt)?.questions;
  const label = (each) => cards[0].options[prompt.input.options.findIndex((option) => option.value === each)].label;
  if (!cards) return (await put(spec, typeof value === "string" ? value : JSON.stringify(value))).value;
  const picked =
    typeof value === "boolean" ? (value ? "Yes" : "No") : (value.freeText ?? [value].flat().map(label).join(", "));
  return (await put(spec, picked)).value;
});

const should = { tier: "SHOULD", action: "Run QA", details: "Ten minutes", risk: "Bugs" };
const choice = (...options) => ({ kind: "choice", question: "Which?", options });
const many = (...options) => ({ ...choice(...options), kind: "multiChoice" });
const form = (...fields) => ({ kind: "parameterForm", question: "Settings?", fields });
const flag = (name) => ({ name, type: "boolean" });

test("a breakpoint's card has its view, a header that fits, and no second Other", async () => {
  const ask = { header: "🇫🇷".repeat(12), question: "Ship?", options: ["Ship (Recommended)", "Hold", "Other"] };
  const prompt = await promptOf({ type: "validation", title: "Notes", data: { context: "Ready" }, ask });
  expect(toAskUserQuestion(prompt).questions).toEqual([
    {
      question: expect.stringMatching(/Notes.*Ready.*Ship\?$/s),
      header: "🇫🇷".repeat(3),
      multiSelect: false,
      options: ["Ship (Recommended)", "Hold"].map((label) => ({ label, description: "" })),
    },
  ]);
});

test("a MUST offers No first, and a no blocks it", async () => {
  const { shown, code } = await put({ tier: "MUST", condition: "you agree" }, "No");
  expect([shown[0].header, shown[0].options.map(({ label }) => label), code]).toEqual([
    "MUST",
    ["No", "Yes"],
    "blocked",
  ]);
});

test("no sort of silence is an answer, and a note comes with one that is", async () => {
  const prompt = await promptOf(should);
  const [{ question }] = toAskUserQuestion(prompt).questions;
  for (const output of [...silences(question), undefined])
    expect(fromAskUserQuestion(prompt, output)).toEqual({ defer: true });
  const output = { answers: { [question]: "No" }, annotations: { [question]: { notes: "Late" } } };
  expect(fromAskUserQuestion(prompt, output)).toEqual({ value: false, note: "Late" });
});

test("what is typed under Other is read as typed, and asked again if it fits nothing", async () => {
  const { value, shown } = await put(should, "maybe", "y");
  expect([value, shown[1].question]).toEqual([true, expect.stringContaining("neither yes nor no")]);
});

test("a label is a label, even one with commas or one that is another's letter", async () => {
  expect((await put(many("a, b", "c", "d"), "d, a, b")).value).toEqual(["a, b", "d"]);
  expect((await put(choice("B", "A"), "A")).value).toBe("A");
});

test("a short form of menus is one card a field, and a skipped field takes its default", async () => {
  const region = { name: "region", type: "enum", options: ["eu", "us"], default: "eu" };
  const { value, shown } = await put(form(flag("canary"), region), "No", "[No preference]");
  expect([value, shown.map(({ header }) => header)]).toEqual([{ canary: false, region: "eu" }, ["canary", "region"]]);
});

test.each([
  ["one option", choice("a")],
  ["five options", choice(..."abcde")],
  ["an option named Other", choice("a", "Other")],
  ["an option that reads as no answer", choice("a", "[No preference]")],
  ["labels that join into another", many("a", "b", "a, b")],
  ["five fields", form(...[..."abcde"].map(flag))],
  ["a number", form({ name: "count", type: "integer" })],
  ["a phrase", { tier: "MUST", condition: "you agree", phrase: "drop" }],
])("%s is asked as text, where silence is no answer", async (_, spec) => {
  expect(await put(spec, " ")).toEqual({ code: "suspended", shown: [expect.stringContaining("Type ")] });
});

test("a secret is asked neither way", async () => {
  expect(await put({ kind: "freeText", question: "Token?", secret: true }, "s3")).toEqual({
    code: "suspended",
    shown: [],
  });
});
