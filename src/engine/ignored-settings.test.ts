import * as v from "valibot";
import { expect, test, vi } from "vitest";
import { scripted } from "../../tests/support/stops.ts";

const fails = () => false;
const must = { tier: "MUST", description: "Tests" };
const text = { kind: "freeText", question: "Token?" };

test.each([
  [{ ...must, check: fails }, /^check: would never run.*ctx.stop\(spec, { check }\)/],
  [{ ...must, verify: fails }, /^verify: would never run/],
  [{ ...must, condition: fails }, /^condition: would never run/],
  [{ tier: "SHOULD", action: "Run QA", check: fails }, /^check: would never run/],
  [{ ...text, validator: v.string() }, /^validator: would never run.*validate/],
  [
    { kind: "parameterForm", question: "How?", fields: [{ name: "a", type: "string", validate: fails }] },
    /^fields\[0\].validate: would never run/,
  ],
  [{ ...text, password: true }, /^password: has no effect on a freeText.*secret/],
  [{ ...text, min: 5 }, /^min: has no effect.*minLength/],
  [{ ...text, regex: /a/ }, /^regex: has no effect.*pattern/],
  [{ kind: "multiChoice", question: "Which?", options: ["a", "b"], maxItems: 1 }, /^maxItems: has no effect/],
  [{ kind: "fileSelect", question: "Which?", files: ["a"], multi: true }, /^multi: has no effect.*multiple/],
])("what would have no effect is refused before anyone is asked (%#)", async (spec, message) => {
  const { ctx, host } = scripted(["y"]);
  await expect(ctx.stop(spec)).rejects.toMatchObject({ code: "invalid", message: expect.stringMatching(message) });
  expect(host.prompts).toEqual([]);
});

test("a check beside the spec of ctx.must is not dropped", async () => {
  await expect(scripted(["y"]).ctx.must({ condition: "it works" }, { check: fails })).rejects.toThrow(/in the spec/);
});

test("a step with a misspelt option does not run", async () => {
  const work = vi.fn();
  await expect(scripted().ctx.step("deploy", work, { inputs: 1 })).rejects.toThrow(/^inputs: .*key, input and/);
  expect(work).not.toHaveBeenCalled();
});

test("other unknown fields are only shown", async () => {
  const { ctx } = scripted(["x", "y"]);
  expect(await ctx.ask({ ...text, placeholder: "abc", multiple: false })).toBe("x");
  expect(await ctx.may({ action: "Debate", kind: "constructor" })).toBe(true);
});
