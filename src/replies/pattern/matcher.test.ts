import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createHoldpoint, render } from "../../index.ts";
import { scriptedHost } from "../../testing/index.ts";
import { newMatcher } from "./matcher.ts";

const matches = (pattern, text) => newMatcher()(pattern, text);
const SENTENCE = "Please deploy the new release to the staging cluster before the meeting starts";

const quantifier = fc.constantFrom(
  "",
  "",
  "*",
  "+",
  "?",
  "*?",
  "+?",
  "??",
  "{2}",
  "{0,2}",
  "{1,}",
  "{2,3}?",
  "{4}",
  "{0}",
);
const character = fc.constantFrom(
  "a",
  "a",
  "b",
  ".",
  "[ab]",
  "[^a]",
  "\\w",
  "\\s",
  "😀",
  "\\ud83d\\ude00",
  "\\1",
  "\\2",
  "\\k<n>",
);
const { pattern } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(character, quantifier).map((parts) => parts.join("")),
    fc
      .tuple(fc.constantFrom("(", "(", "(?:", "(?<n>"), tie("pattern"), fc.constant(")"), quantifier)
      .map((parts) => parts.join("")),
    fc.tuple(fc.constantFrom("(?=", "(?!", "(?<=", "(?<!"), tie("pattern")).map((parts) => `${parts.join("")})`),
    fc.constantFrom("^", "$", "\\b", "\\B"),
  ),
  pattern: fc
    .array(fc.array(tie("term"), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((branches) => branches.map((terms) => terms.join("")).join("|")),
}));

function compiles(source) {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

/** V8 also tries the place inside a surrogate pair, which the standard skips. */
const natively = (source, text) => new RegExp(`^[^]*?(?:${source})`, "u").test(text);

test("it agrees with the engine on any pattern", () => {
  const source = fc.tuple(pattern, fc.boolean()).map(([body, whole]) => (whole ? `^(?:${body})$` : body));
  const text = fc.string({ unit: fc.constantFrom("a", "a", "b", " ", "😀"), maxLength: 4 });
  fc.assert(
    fc.property(source.filter(compiles), fc.array(text, { minLength: 6, maxLength: 6 }), (each, texts) => {
      for (const one of texts) expect(matches(each, one), one).toBe(natively(each, one));
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});

test.each([
  ["^(?=.*\\d)(?=.*\\p{Lu}).{8,}$", "Écrevisse1", "écrevisse1"],
  ["(?<!\\$)\\b\\d+", "pay 12", "pay $12"],
  ["^([\"']).*\\1$", "'a'", "'a\""],
  ["^(?<\\u0061>.)\\k<a>$", "xx", "xy"],
  ["(?<=\\1(ab))c", "ababc", "xxabc"],
  ["^(?:(a)|b)*\\1$", "ab", "ba"],
  ["^[\\]|)(]\\cJ\\x41\\u0042\\u{43}\\0\\/$", ")\nABC\0/", "x\nABC\0/"],
  ["^\\ud83d", "\ud83d", "😀"],
  ["^[^]$|[]", "\n", ""],
  ["^a{1000000000}$|^b{0,1000000000}$", "bbb", "aaa"],
])("%s takes %j and not %j", (source, good, bad) => {
  expect([good, bad].map((text) => natively(source, text))).toEqual([true, false]);
  expect([good, bad].map((text) => matches(source, text))).toEqual([true, false]);
});

test.each(["^(\\w+\\s?)*$", "^(\\w|\\w|\\s)+$", "^(?=(\\w+\\s?)*$)", "^[\\w ]*[\\w ]*[\\w ]*$", "\\w[\\w ]*$"])(
  "%s gets its answer on a sentence, and on 200 kB of them",
  (source) => {
    for (const text of [SENTENCE, SENTENCE.repeat(2500)]) {
      expect([matches(source, text), matches(source, `${text}!`)]).toEqual([true, false]);
    }
  },
);

test.each([
  ["a backreference after nested repeats", "^(\\w+\\s?)*\\1$"],
  ["counts inside counts", "((((.{50}){50}){50}){50}){50}"],
  ["very deep groups", `${"(?:".repeat(50_000)}${")".repeat(50_000)}`],
])("it gives up on %s", (_, source) => expect(matches(source, `${SENTENCE}!`)).toBeUndefined());

test("a question refuses a sentence that does not match, and takes the next", async () => {
  const host = scriptedHost([`${SENTENCE}!`, SENTENCE]);
  const spec = { kind: "freeText", question: "Why?", pattern: "^(\\w+\\s?)*$" };
  expect(await createHoldpoint({ host }).ask(spec)).toBe(SENTENCE);
  expect(host.prompts[1].refusal.message).toContain("matching");
});

test("text that cannot be checked is refused, and a form's fields share one allowance", async () => {
  const fields = Array.from({ length: 2000 }, (_, at) => ({
    name: `f${at}`,
    type: "string",
    pattern: "^(\\w+\\s?)*\\1$",
  }));
  const host = scriptedHost([
    { value: Object.fromEntries(fields.map(({ name }) => [name, `${SENTENCE}!`])) },
    { value: { f0: "aa" } },
  ]);
  expect(await createHoldpoint({ host }).ask({ kind: "parameterForm", question: "Why?", fields })).toEqual({
    f0: "aa",
  });
  expect(host.prompts[1].refusal.fields).toHaveLength(2000);
  expect(host.prompts[1].refusal.fields[0].message).toContain("too long to check");
});

test("a default that does not match is refused when asked, and when drawn if that is quick to tell", async () => {
  const spec = { kind: "freeText", question: "Why?", pattern: "^(\\w+\\s?)*$", default: `${SENTENCE}!` };
  await expect(createHoldpoint().ask(spec)).rejects.toMatchObject({ code: "invalid", path: ["default"] });
  expect(render(spec)).toContain("Why?");
  expect(() => render({ ...spec, pattern: "^[a-z]+$" })).toThrow(/default: must be text/);
});

test("a pattern that the engine would take minutes to compile is drawn, and given up on", () => {
  const scattered = (count) =>
    `[${Array.from({ length: count }, (_, at) => String.fromCodePoint(0x100000 - 2 * at)).join("")}]`;
  for (const source of [scattered(400_000), `[${"\\p{L}".repeat(399)}]`.repeat(500)]) {
    expect(render({ kind: "freeText", question: "Why?", pattern: source, default: "" })).toContain("Why?");
    expect(matches(source, "a")).toBeUndefined();
  }
  expect(matches(scattered(3000), "\u{100000}")).toBe(true);
});
