import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decisions, HoldpointError, memoryJournal } from "../src/index.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { scripted } from "../tests/support/stops.ts";

const THROW = () => {
  throw new Error("the host broke");
};

const reply = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.constantFrom("y", "discard", "r", { value: true }, { value: "discard" }, { value: "retry" }),
  },
  {
    weight: 4,
    arbitrary: fc.constantFrom("", "yikes", "Discard", "?", "a", "1", { default: true }, { unavailable: true }, {}),
  },
  { weight: 2, arbitrary: fc.constantFrom("n", "stop", { value: false }, { cancel: true }, { defer: true }, THROW) },
  fc.string().map((text) => ({ text })),
  fc.jsonValue().map((value) => ({ value })),
);
const replies = fc.array(reply, { maxLength: 14, size: "max" });

/** Plays the replies, and notes each with the control that it was given to. */
function recording(script, options) {
  const given = [];
  const noted = script.map((each) => (prompt) => {
    const sent = typeof each === "function" ? each() : each;
    given.push({ control: prompt.input.control, said: typeof sent === "string" ? sent : (sent.text ?? sent.value) });
    return sent;
  });
  return { given, ...scripted(noted, options) };
}

const ending = (promise) =>
  promise.catch((error) => {
    expect(error).toBeInstanceOf(HoldpointError);
    return error.code;
  });

test("a MUST returns only when each of its requirements was met", async () => {
  const requires = fc.subarray(["check", "phrase", "confirm"], { minLength: 1 });
  const checks = fc.array(fc.constantFrom(true, true, false, 1, THROW));
  let passes = 0;
  await fc.assert(
    fc.asyncProperty(requires, checks, replies, fc.boolean(), async (requires, checks, script, defaults) => {
      const { ctx, given } = recording(script, { defaults });
      const results = [...checks];
      let last = false;
      const check = () => {
        last = results.shift();
        return last === THROW ? THROW() : last;
      };
      const has = (name) => requires.includes(name) || undefined;
      const status = await ending(
        ctx.must({ condition: "x", requires, phrase: has("phrase") && "discard", check: has("check") && check }),
      );
      if (status !== undefined) return void expect(["suspended", "blocked", "cancelled"]).toContain(status);
      passes++;
      const said = (control, pattern) => given.some((each) => each.control === control && pattern.test(each.said));
      if (has("check")) expect(last).toBe(true);
      if (has("phrase")) expect(said("text", /^\s*discard\s*$/)).toBe(true);
      if (has("confirm")) expect(said("confirm", /^\s*(y|yes|true)\s*$/i)).toBe(true);
    }),
  );
  expectReached({ passes });
});

test("each declined SHOULD logs exactly one line everywhere, and a MAY none", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom("should", "may")), replies, async (tiers, script) => {
      const journal = memoryJournal();
      const { ctx, host, events } = scripted(script, { journal });
      const lines = [];
      for (const [index, tier] of tiers.entries()) {
        const answer = await ending(ctx[tier]({ action: `Check ${index}` }));
        if (tier === "should" && answer === false) lines.push(`Check ${index}: skipped by user`);
      }
      expect(ctx.skips().map(({ line }) => line)).toEqual(lines);
      expect(events("skipped").map(({ line }) => line)).toEqual(lines);
      expect(host.prompts.filter(({ expects }) => expects === "none").map(({ view }) => view.title)).toEqual(lines);
      expect((await decisions(journal)).flatMap(({ skip }) => skip ?? [])).toEqual(lines);
    }),
  );
});
